#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"

namespace scalegate {

struct Subprocess {
  std::vector<std::string> command;                  // The program, which is looked for on PATH, comes first.
  std::map<std::string, std::string> environment{};  // Added to ours.
  std::optional<std::chrono::milliseconds> timeout{};
  size_t max_output_mib = 1;
  bool inherits_stdin = false;   // Otherwise its input is empty.
  bool inherits_stderr = false;  // Otherwise that is collected too.
};

struct SubprocessOutput {
  int status = 0;
  std::string out{};
  std::string err{};
};

// Runs it without a shell, and kills it at either limit, which is an ErrorCode::kOverLimit, as is its death
// by a signal. Any other error means that it did not start. Messages continue a sentence about the program.
Result<SubprocessOutput> RunSubprocess(const Subprocess& subprocess);

}  // namespace scalegate
