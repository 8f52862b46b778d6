#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cel/ast.h"
#include "cel/program.h"

namespace scalegate::cel {

// The names that an expression can see: locals of the enclosing macros, then the host's variables, then
// types.
class Scope {
 public:
  // `variables` must outlive the scope.
  explicit Scope(std::span<const Variable> variables) : variables_(variables) {}

  // Returns the local's slot.
  size_t Push(std::string_view name, const Type& type);
  void Pop() { locals_.pop_back(); }
  const Type& TypeOfLocal(size_t slot) const { return locals_[slot].type; }

  // If a name, or a chain of selections such as google.protobuf.Duration, is known, makes the node read it.
  std::optional<Type> Resolve(Node& node);
  // "a.b.c", if the node is no more than that and `a` is not a local.
  std::optional<std::string> DottedName(const Node& node) const;
  std::vector<std::string_view> Names() const;

  size_t most_locals() const { return most_locals_; }

 private:
  struct Local {
    std::string_view name;
    Type type;
  };

  std::optional<size_t> FindLocal(const Node& node) const;

  std::span<const Variable> variables_;
  std::vector<Local> locals_;
  size_t most_locals_ = 0;
};

}  // namespace scalegate::cel
