#include "document/yaml/builder.h"

#include <algorithm>

#include "document/json/json.h"

namespace scalegate {
namespace {

// As kubectl: past a small allowance, at most 99% of a document may come from aliases.
constexpr size_t kFreeAliasedValues = 1000;
constexpr size_t kMaxAliasRatio = 99;

constexpr std::string_view kAliasBomb = "aliases expand to far more than the document holds";

std::string KeyText(const Value& key) {
  if (key.is_string()) return std::string(key.string());
  if (key.is_object()) {
    throw Error{
        "a map cannot be a key; render a template first, or put a value that starts with {{ in quotes",
        key.position()};
  }
  if (key.is_array() || key.is_null()) {
    throw Error{std::string(Describe(key.type())) + " cannot be a key; put it in quotes", key.position()};
  }
  return ToJson(key);
}

// Later members win, so a merge overrides the keys before it, and of several maps the first is added last.
void Merge(const Value& from, Object& members) {
  const std::span<const Value> maps = from.is_array() ? from.items() : std::span(&from, 1);
  for (size_t index = maps.size(); index-- > 0;) {
    const Value& map = maps[index];
    if (!map.is_object()) throw Error{"<< merges only a map or a list of maps", map.position()};
    members.insert(members.end(), map.members().begin(), map.members().end());
  }
}

}  // namespace

void YamlBuilder::AddScalar(Value scalar, Position position, Anchor anchor) {
  // The parser places an empty value at whatever comes next.
  if (scalar.is_null() && ExpectsValue()) position = open_.back().key->position;
  scalar.set_position(position);
  const size_t cost = 1 + scalar.string().size() / sizeof(Member);
  written_cost_ += cost;
  Add({.value = std::move(scalar), .cost = cost}, anchor);
}

void YamlBuilder::AddMergeKey(Position position) {
  const bool is_key = ExpectsKey();
  AddScalar("<<", position, 0);
  if (is_key) open_.back().key->merges = true;
}

void YamlBuilder::AddAlias(Anchor anchor, Position position) {
  const auto found = anchors_.find(anchor);
  if (found == anchors_.end()) throw Error{"this alias refers to a value that contains it", position};
  ++written_cost_;
  aliased_cost_ += found->second.cost;
  if (aliased_cost_ > std::max(kFreeAliasedValues, kMaxAliasRatio * written_cost_)) {
    throw Error{std::string(kAliasBomb), position};
  }
  PayForCopy(found->second, position);
  CheckDepth(found->second.height, position);
  Node copy = found->second;
  copy.value.set_position(position);
  Add(std::move(copy), 0);
}

void YamlBuilder::Open(Value empty_collection, Position position, Anchor anchor) {
  CheckDepth(1, position);
  ++written_cost_;
  empty_collection.set_position(position);
  open_.push_back({.node = {.value = std::move(empty_collection), .height = 1}, .anchor = anchor});
}

void YamlBuilder::Close() {
  Collection closed = std::move(open_.back());
  open_.pop_back();
  if (closed.node.value.is_object()) {
    const Position position = closed.node.value.position();
    DropRepeatedKeys(closed.members);
    closed.node.value = std::move(closed.members);
    closed.node.value.set_position(position);
  }
  Add(std::move(closed.node), closed.anchor);
}

bool YamlBuilder::ExpectsKey() const {
  return !open_.empty() && open_.back().node.value.is_object() && !open_.back().key;
}

void YamlBuilder::Add(Node node, Anchor anchor) {
  if (anchor != 0) {
    PayForCopy(node, node.value.position());
    anchors_[anchor] = node;
  }
  if (open_.empty()) {
    root_ = std::move(node.value);
    return;
  }
  Collection& parent = open_.back();
  parent.node.cost += node.cost;
  parent.node.height = std::max(parent.node.height, node.height + 1);
  if (parent.node.value.is_array()) {
    parent.node.value.Append(std::move(node.value));
  } else if (!parent.key) {
    parent.key = Key{KeyText(node.value), node.value.position()};
  } else {
    if (parent.key->merges) {
      Merge(node.value, parent.members);
    } else {
      parent.members.push_back({std::move(parent.key->text), std::move(node.value), parent.key->position});
    }
    parent.key.reset();
  }
}

void YamlBuilder::PayForCopy(const Node& node, Position position) {
  if (node.cost > copy_budget_) throw Error{std::string(kAliasBomb), position};
  copy_budget_ -= node.cost;
}

void YamlBuilder::CheckDepth(size_t height, Position position) const {
  if (open_.size() + height <= kMaxNesting) return;
  throw Error{"nested more than " + std::to_string(kMaxNesting) + " levels deep", position};
}

}  // namespace scalegate
