#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "document/value.h"

namespace scalegate {

// Makes one document of a YAML parser's events: resolves aliases and merge keys, and bounds what they may
// cost. Methods throw Error, since nothing else stops the parser that calls them.
class YamlBuilder {
 public:
  using Anchor = size_t;  // 0 for none.

  // Copies are paid from `copy_budget`, in values. A text's documents share it, and it must outlive this.
  explicit YamlBuilder(size_t& copy_budget) : copy_budget_(copy_budget) {}

  void AddScalar(Value scalar, Position position, Anchor anchor);
  void AddMergeKey(Position position);
  void AddAlias(Anchor anchor, Position position);
  void Open(Value empty_collection, Position position, Anchor anchor);
  void Close();

  // Whether a key has been read, and its value comes next.
  bool ExpectsValue() const { return !open_.empty() && open_.back().key.has_value(); }

  Value Finish() && { return std::move(root_); }

 private:
  struct Node {
    Value value;
    size_t cost = 1;
    size_t height = 0;
  };
  struct Key {
    std::string text;
    Position position;
    bool merges = false;
  };
  struct Collection {
    Node node;
    Anchor anchor;
    Object members{};
    std::optional<Key> key{};  // Read, and waiting for its value.
  };

  bool ExpectsKey() const;
  void Add(Node node, Anchor anchor);
  void PayForCopy(const Node& node, Position position);
  void CheckDepth(size_t height, Position position) const;

  size_t& copy_budget_;
  size_t written_cost_ = 0;
  size_t aliased_cost_ = 0;
  std::vector<Collection> open_;
  std::map<Anchor, Node> anchors_;
  Value root_;
};

}  // namespace scalegate
