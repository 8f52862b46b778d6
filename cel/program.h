#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "cel/type.h"
#include "cel/value.h"

namespace scalegate::cel {

// The limits that Kubernetes puts on one expression.
inline constexpr uint64_t kDefaultMaxEstimate = 10'000'000;
inline constexpr uint64_t kDefaultBudget = 1'000'000;

// A message may quote the expression, but never the text of the data that it was evaluated against.
struct Error {
  std::string message;
  std::string advice{};  // What to write instead, if the compiler knows.
  Cause cause = Cause::kOther;
  int line = 1;
  int column = 1;  // In characters.

  // "1:14: message; advice"
  std::string ToString() const;
};

// A variable is known by its index in the list given to Compile.
struct Variable {
  std::string name;
  Type type;
};

// Supplies a variable each time that evaluation reaches it; one that is costly to build should be kept.
// Value::Error reports a failure.
class Bindings {
 public:
  virtual ~Bindings() = default;
  virtual Value Resolve(size_t variable) = 0;
};

struct Options {
  // The kind of result that is required, checked when compiling and, for a dyn expression, when evaluating.
  Kind result = Kind::kDyn;
  uint64_t max_estimate = kDefaultMaxEstimate;
  // When off, unknown names and mismatched types are errors only if evaluation reaches them.
  bool check_types = true;
  // Likewise for a malformed literal (a pattern, duration, timestamp, time zone or quantity) and a repeated
  // key.
  bool check_literals = true;
  // If set, Compile adds to it, also when it fails: 1 for each byte of source and each instruction of a
  // pattern.
  uint64_t* compile_cost = nullptr;
};

struct Outcome {
  // Null after an error. Valid while the program, the arena and the bound data live.
  Value value;
  std::optional<Error> error;
  uint64_t cost = 0;
};

// The names on the way from a variable to a field. Nothing stands for any element of a list or a map. The
// views point into the program.
using FieldRead = std::vector<std::optional<std::string_view>>;

// A compiled expression. Immutable and cheap to copy; any number of threads may evaluate it at once.
class Program {
 public:
  // Parses, checks and estimates `source`. Keeps no reference to its arguments.
  static std::variant<Program, Error> Compile(std::string_view source, const std::vector<Variable>& variables,
                                              const Options& options = {});

  // Stops with an error once the cost passes `budget`.
  Outcome Evaluate(Bindings& bindings, Arena& arena, uint64_t budget = kDefaultBudget) const;

  // No evaluation costs more, provided that the data keeps to the declared types and bounds.
  uint64_t estimated_cost() const;
  // Each field that the expression names under a variable, after the fields that lead to it.
  std::vector<FieldRead> FieldReads(size_t variable) const;

 private:
  struct Compiled;
  explicit Program(std::shared_ptr<const Compiled> compiled);

  std::shared_ptr<const Compiled> compiled_;
};

}  // namespace scalegate::cel
