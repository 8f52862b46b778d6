#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "document/value.h"

// The process's log, on standard error. Thread-safe.
namespace scalegate::telemetry {

enum class LogLevel { kDebug, kInfo, kWarning, kError };
enum class LogFormat { kJson, kText };

// Call before other threads start. The default is kInfo in kText.
void ConfigureLog(LogLevel level, LogFormat format);
bool IsLogged(LogLevel level);

// `message` is a constant phrase. Whatever varies goes in `fields`, which are escaped.
void Log(LogLevel level, std::string_view message, const Object& fields = {});
inline void LogInfo(std::string_view message, const Object& fields = {}) {
  Log(LogLevel::kInfo, message, fields);
}
inline void LogWarning(std::string_view message, const Object& fields = {}) {
  Log(LogLevel::kWarning, message, fields);
}
inline void LogError(std::string_view message, const Object& fields = {}) {
  Log(LogLevel::kError, message, fields);
}

// The line that Log writes, with its newline.
std::string FormatLogLine(LogFormat format, std::chrono::system_clock::time_point time, LogLevel level,
                          std::string_view message, const Object& fields);

}  // namespace scalegate::telemetry
