#include "cel/scope.h"

#include <algorithm>

namespace scalegate::cel {

size_t Scope::Push(std::string_view name, const Type& type) {
  locals_.push_back({name, type});
  most_locals_ = std::max(most_locals_, locals_.size());
  return locals_.size() - 1;
}

std::optional<size_t> Scope::FindLocal(const Node& node) const {
  if (node.kind != NodeKind::kName || node.global) return std::nullopt;
  for (size_t slot = locals_.size(); slot-- > 0;) {
    if (locals_[slot].name == node.name) return slot;
  }
  return std::nullopt;
}

std::optional<std::string> Scope::DottedName(const Node& node) const {
  if (node.kind == NodeKind::kName && !FindLocal(node)) return std::string(node.name);
  if (node.kind != NodeKind::kSelect || node.optional_access) return std::nullopt;
  std::optional<std::string> name = DottedName(node.children[0]);
  if (name) name->append(".").append(node.name);
  return name;
}

std::optional<Type> Scope::Resolve(Node& node) {
  if (const std::optional<size_t> slot = FindLocal(node)) {
    node.kind = NodeKind::kLocal;
    node.slot = *slot;
    return TypeOfLocal(*slot);
  }
  const std::optional<std::string> name = DottedName(node);
  if (!name) return std::nullopt;
  for (size_t slot = 0; slot < variables_.size(); ++slot) {
    if (variables_[slot].name != *name) continue;
    node.BecomeLeaf(NodeKind::kVariable);
    node.slot = slot;
    return variables_[slot].type;
  }
  const std::optional<Kind> kind = KindNamed(*name);
  if (!kind) return std::nullopt;
  node.BecomeLeaf(NodeKind::kLiteral, Value::TypeOf(*kind));
  return Type::Scalar(Kind::kType);
}

std::vector<std::string_view> Scope::Names() const {
  std::vector<std::string_view> names;
  for (const Local& local : locals_) names.push_back(local.name);
  for (const Variable& variable : variables_) names.push_back(variable.name);
  return names;
}

}  // namespace scalegate::cel
