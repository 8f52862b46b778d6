#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "cel/ast.h"
#include "cel/value.h"

namespace scalegate::cel {

// Does once, when compiling, the work that depends on literals alone.
class Constants {
 public:
  // Unless `strict`, a malformed literal is left to fail in evaluation.
  Constants(Arena& arena, bool strict) : arena_(arena), strict_(strict) {}

  // For a node that has just been given its type. Throws CompileError.
  void Precompute(Node& node);

  // The tree points at these.
  std::vector<std::shared_ptr<const re2::RE2>> TakePatterns() { return std::move(patterns_); }

 private:
  void Refuse(const Node& node, std::string_view fault, std::string_view advice = {}) const;
  void CheckLiteralArgument(Node& call);
  void Fold(Node& node);

  Arena& arena_;
  bool strict_;
  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
  uint64_t instructions_ = 0;  // Of all the patterns.
};

}  // namespace scalegate::cel
