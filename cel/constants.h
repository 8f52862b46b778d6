#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cel/ast.h"
#include "cel/program.h"
#include "cel/value.h"

namespace scalegate::cel {

// Does once, when compiling, the work that depends on literals alone.
class Constants {
 public:
  Constants(Arena& arena, const Options& options) : arena_(arena), options_(options) {}

  // For a node that has just been given its type. Throws CompileError.
  void Precompute(Node& node);

  // The tree points at these.
  std::vector<std::shared_ptr<const re2::RE2>> TakePatterns() { return std::move(patterns_); }

 private:
  void Refuse(const Node& node, std::string_view fault, std::string_view advice = {}) const;
  void CheckLiteralArgument(Node& call);
  void Fold(Node& node);

  Arena& arena_;
  const Options& options_;
  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
  uint64_t instructions_ = 0;  // Of all the patterns.
};

}  // namespace scalegate::cel
