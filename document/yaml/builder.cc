#include "document/yaml/builder.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/base64.h"
#include "document/json/json.h"
#include "document/repeated_keys.h"
#include "document/yaml/scalar.h"

namespace scalegate::yaml {
namespace {

// As kubectl: past a small allowance, at most 99% of a document may come from aliases.
constexpr size_t kFreeAliasedValues = 1000;
constexpr size_t kMaxAliasRatio = 99;

constexpr std::string_view kCoreTags = "tag:yaml.org,2002:";

Value ResolveScalar(const Event& event) {
  const std::string_view type = event.tag.starts_with(kCoreTags) ? event.tag.substr(kCoreTags.size()) : "";
  if (type == "binary") {
    std::optional<std::string> bytes = DecodeBase64(event.text);
    if (!bytes) throw Error{"this !!binary value is not base64", event.position};
    return std::move(*bytes);
  }
  const bool is_typed = type == "int" || type == "float" || type == "bool" || type == "null";
  if (!is_typed && !(event.is_plain && event.tag.empty())) return event.text;
  std::optional<Value> resolved = ResolvePlainScalar(event.text);
  Value value = resolved ? std::move(*resolved) : Value(event.text);
  if ((type == "int" && !value.integer()) || (type == "float" && !value.number()) ||
      (type == "bool" && !value.boolean()) || (type == "null" && !value.is_null())) {
    throw Error{"this value is not a !!" + std::string(type), event.position};
  }
  if (!std::isfinite(value.number().value_or(0))) {
    throw Error{std::string(event.text) + " is not a number that JSON can hold; put it in quotes",
                event.position};
  }
  return value;
}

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

// Its methods throw Error.
class Builder {
 public:
  Builder(EventReader& events, size_t& copy_budget) : events_(events), copy_budget_(copy_budget) {}

  struct Node {
    Value value{};
    size_t cost = 1;  // Of a copy, in values.
    size_t height = 0;
  };

  // The node that starts with `event`, inside `depth` collections.
  Node Read(const Event& event, size_t depth) {
    if (event.type == Event::Type::kAlias) return Expand(event, depth);
    const std::string anchor(event.anchor);
    if (!anchor.empty()) anchors_[anchor].reset();
    Node node;
    if (event.type == Event::Type::kScalar) {
      node = {ResolveScalar(event), 1 + event.text.size() / sizeof(Member)};
      written_cost_ += node.cost;
    } else {
      CheckDepth(depth + 1, event.position);
      ++written_cost_;
      node.height = 1;
      node.value = event.type == Event::Type::kList ? ReadList(node, depth) : ReadMap(node, depth);
    }
    node.value.set_position(event.position);
    if (!anchor.empty()) {
      PayForCopy(node, event.position);
      anchors_[anchor] = node;
    }
    return node;
  }

 private:
  Value ReadChild(const Event& event, Node& parent, size_t depth) {
    Node child = Read(event, depth + 1);
    parent.cost += child.cost;
    parent.height = std::max(parent.height, child.height + 1);
    return std::move(child.value);
  }

  Value ReadList(Node& list, size_t depth) {
    Array items;
    for (Event item = events_.Next(); item.type != Event::Type::kEnd; item = events_.Next())
      items.push_back(ReadChild(item, list, depth));
    return items;
  }

  Value ReadMap(Node& map, size_t depth) {
    Object members;
    for (Event key = events_.Next(); key.type != Event::Type::kEnd; key = events_.Next()) {
      const bool merges = key.is_plain && key.text == "<<" && key.tag.empty();
      std::string name = KeyText(ReadChild(key, map, depth));
      Value value = ReadChild(events_.Next(), map, depth);
      if (value.is_null()) value.set_position(key.position);  // It may have no text of its own.
      if (merges) {
        Merge(value, members);
      } else {
        members.push_back({std::move(name), std::move(value), key.position});
      }
    }
    DropRepeatedKeys(members);
    return members;
  }

  Node Expand(const Event& alias, size_t depth) {
    const auto found = anchors_.find(alias.anchor);
    if (found == anchors_.end())
      throw Error{"no anchor has this name; put a value that starts with * in quotes", alias.position};
    const std::optional<Node>& anchored = found->second;
    if (!anchored) throw Error{"this alias refers to a value that contains it", alias.position};
    ++written_cost_;
    aliased_cost_ += anchored->cost;
    PayForCopy(*anchored, alias.position);
    CheckDepth(depth + anchored->height, alias.position);
    Node copy = *anchored;
    copy.value.set_position(alias.position);
    return copy;
  }

  void PayForCopy(const Node& node, Position position) {
    if (node.cost > copy_budget_ ||
        aliased_cost_ > std::max(kFreeAliasedValues, kMaxAliasRatio * written_cost_))
      throw Error{"aliases expand to far more than the document holds", position, ErrorCode::kOverLimit};
    copy_budget_ -= node.cost;
  }

  static void CheckDepth(size_t depth, Position position) {
    if (depth <= kMaxNesting) return;
    throw Error{"nested more than " + std::to_string(kMaxNesting) + " levels deep", position,
                ErrorCode::kOverLimit};
  }

  EventReader& events_;
  size_t& copy_budget_;
  size_t written_cost_ = 0;
  size_t aliased_cost_ = 0;
  std::map<std::string, std::optional<Node>, std::less<>> anchors_;  // Empty while the node is still open.
};

}  // namespace

Result<Value> BuildDocument(EventReader& events, size_t& copy_budget) {
  try {
    const Event first = events.Next();
    if (first.type == Event::Type::kEnd) return Value();
    Value root = Builder(events, copy_budget).Read(first, 0).value;
    events.Next();  // Refuses whatever follows.
    return root;
  } catch (const Error& error) {
    return error;
  }
}

}  // namespace scalegate::yaml
