// Cuts a text into documents as kubectl does, before any of it is parsed.
#include <algorithm>
#include <optional>

#include "base/text.h"
#include "document/text_cursor.h"
#include "document/yaml/builder.h"
#include "document/yaml/yaml.h"

namespace scalegate {
namespace {

constexpr std::string_view kSeparator = "---";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// In values. A text may copy this many, and as many again as it could hold itself.
constexpr size_t kBaseCopyBudget = 400'000;

std::string_view TakeLine(std::string_view& text) {
  const size_t end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  return line;
}

// One that stands where syntax needs a space, as in text pasted from a web page.
std::optional<size_t> FindNoBreakSpace(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = TakeLine(rest);
    const size_t space = line.find(kNoBreakSpace);
    if (space == std::string_view::npos) continue;
    const std::string_view before = Trim(line.substr(0, space));
    if (before.empty() || before.ends_with(':') || before == "-") return line.data() + space - text.data();
  }
  return std::nullopt;
}

Result<Value> ParseDocument(std::string_view text, uint32_t first_line, size_t& copy_budget) {
  yaml::EventReader events(text, first_line);
  Result<Value> document = yaml::BuildDocument(events, copy_budget);
  if (const std::optional<size_t> space = document ? std::nullopt : FindNoBreakSpace(text)) {
    return Error{"YAML does not take a no-break space for a space; replace it with a normal one",
                 TextCursor(text, {first_line, 1}).MoveToByte(*space)};
  }
  return document;
}

}  // namespace

std::vector<Result<Value>> ParseEachYaml(std::string_view text) {
  std::vector<Result<Value>> documents;
  size_t copy_budget = kBaseCopyBudget + text.size() / 2;
  std::optional<Error> bad_separator;
  for (uint32_t line = 1; !text.empty() || bad_separator; ++line) {
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    const uint32_t first_line = line;
    const std::string_view start = text;
    for (; !text.empty() && !text.starts_with(kSeparator); ++line) TakeLine(text);
    const std::string_view body = start.substr(0, start.size() - text.size());
    if (bad_separator) {
      documents.emplace_back(*std::exchange(bad_separator, std::nullopt));
    } else if (!body.empty()) {
      Result<Value> document = ParseDocument(body, first_line, copy_budget);
      if (!document || !document->is_null()) documents.push_back(std::move(document));
    }
    const std::string_view separator = TakeLine(text);
    const std::string_view rest = Trim(separator.substr(std::min(separator.size(), kSeparator.size())));
    if (!rest.empty() && !rest.starts_with('#')) {
      bad_separator = Error{"kubectl allows only a comment after ---",
                            TextCursor(separator, {line, 1}).MoveToByte(rest.data() - separator.data())};
    }
  }
  return documents;
}

Result<std::vector<Value>> ParseYaml(std::string_view text) {
  std::vector<Value> documents;
  for (Result<Value>& document : ParseEachYaml(text)) {
    if (!document) return document.error();
    documents.push_back(std::move(*document));
  }
  return documents;
}

}  // namespace scalegate
