#include "telemetry/log.h"

#include <algorithm>
#include <cstdio>

#include <fmt/core.h>

#include "base/timestamp.h"
#include "base/wording.h"
#include "document/json/json.h"

namespace scalegate::telemetry {
namespace {

LogLevel least_level = LogLevel::kInfo;
LogFormat line_format = LogFormat::kText;

std::string_view Name(LogLevel level) {
  constexpr std::string_view kNames[] = {"debug", "info", "warning", "error"};
  return kNames[static_cast<size_t>(level)];
}

bool NeedsNoQuotes(std::string_view text) {
  const auto plain = [](char c) { return c > ' ' && c <= '~' && c != '"' && c != '=' && c != '\\'; };
  return !text.empty() && std::ranges::all_of(text, plain);
}

std::string TextOf(const Value& value) {
  // JSON leaves DEL and the C1 controls as they are, and a terminal would obey them.
  return NeedsNoQuotes(value.string()) ? std::string(value.string()) : Printable(ToJson(value));
}

}  // namespace

void ConfigureLog(LogLevel level, LogFormat format) {
  least_level = level;
  line_format = format;
}

bool IsLogged(LogLevel level) { return level >= least_level; }

std::string FormatLogLine(LogFormat format, std::chrono::system_clock::time_point time, LogLevel level,
                          std::string_view message, const Object& fields) {
  const std::string timestamp = FormatTimestamp(time, /*digits=*/3);
  if (format == LogFormat::kText) {
    std::string line = fmt::format("{} {:<7} {}", timestamp, Name(level), message);
    for (const Member& field : fields) line += fmt::format(" {}={}", field.key, TextOf(field.value));
    return line + "\n";
  }
  std::string line = fmt::format(R"({{"time":"{}","level":"{}","msg":)", timestamp, Name(level));
  AppendJsonString(line, message);
  for (const Member& field : fields) {
    line += ',';
    AppendJsonString(line, field.key);
    line += ':';
    AppendJson(line, field.value);
  }
  return line + "}\n";
}

void Log(LogLevel level, std::string_view message, const Object& fields) {
  if (!IsLogged(level)) return;
  const std::string line =
      FormatLogLine(line_format, std::chrono::system_clock::now(), level, message, fields);
  // One call holds the stream's lock throughout, so lines of different threads never mix.
  std::fwrite(line.data(), 1, line.size(), stderr);
}

}  // namespace scalegate::telemetry
