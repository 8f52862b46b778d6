#include "cel/field_reads.h"

#include <map>
#include <optional>
#include <span>

namespace scalegate::cel {
namespace {

class FieldFinder {
 public:
  explicit FieldFinder(size_t variable) : variable_(variable) {}

  std::vector<FieldRead> Run(const Node& root) && {
    Visit(root);
    return std::move(reads_);
  }

 private:
  using Origin = std::optional<FieldRead>;

  // Returns the part of the variable that the node evaluates to, if it is one.
  Origin Visit(const Node& node) {
    if (node.kind == NodeKind::kVariable) return node.slot == variable_ ? Origin(FieldRead()) : std::nullopt;
    if (node.kind == NodeKind::kLocal) return locals_[node.slot];
    if (node.children.empty()) return std::nullopt;

    Origin operand = Visit(node.children.front());
    Origin result;
    switch (node.kind) {
      case NodeKind::kSelect:
      case NodeKind::kHas:
        result = Select(operand, node.name);
        break;
      case NodeKind::kIndex:
        result = node.children[1].is_literal_string() ? Select(operand, node.children[1].value.text())
                                                      : Select(operand, std::nullopt);
        break;
      case NodeKind::kFilter:
        result = operand;
        [[fallthrough]];
      case NodeKind::kAll:
      case NodeKind::kExists:
      case NodeKind::kExistsOne:
      case NodeKind::kTransform:
        locals_[node.slot] = Select(operand, std::nullopt);
        break;
      case NodeKind::kBind:
      case NodeKind::kOptMap:
      case NodeKind::kOptFlatMap:
        locals_[node.slot] = operand;
        break;
      case NodeKind::kOrOptional:
      case NodeKind::kOrValue:
        result = operand;
        break;
      default:
        break;
    }
    for (const Node& child : std::span(node.children).subspan(1)) Visit(child);
    return result;
  }

  Origin Select(Origin operand, std::optional<std::string_view> name) {
    if (!operand) return std::nullopt;
    operand->push_back(name);
    if (name) reads_.push_back(*operand);
    return operand;
  }

  size_t variable_;
  std::map<size_t, Origin> locals_;  // By slot.
  std::vector<FieldRead> reads_;
};

}  // namespace

std::vector<FieldRead> FindFieldReads(const Node& root, size_t variable) {
  return FieldFinder(variable).Run(root);
}

}  // namespace scalegate::cel
