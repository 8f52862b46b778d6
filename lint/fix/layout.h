#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "document/yaml/outline.h"
#include "lint/fix/splice.h"

namespace scalegate::lint {

// One member of a map, or one item of a list.
struct Entry {
  const yaml::Outline* parent;
  size_t index;

  const yaml::Outline* key() const { return parent->keys.empty() ? nullptr : &parent->keys[index]; }
  const yaml::Outline& value() const { return parent->values[index]; }
};

// The entries on the way from the root to a field.
using Trail = std::vector<Entry>;

// A map's member, written unindented for a block map, and for one in braces.
struct MemberText {
  std::string block;
  std::string flow;
};

// Writes, removes and inserts entries in the style of the text around them. It does not check the result.
class Layout {
 public:
  // It borrows both.
  Layout(std::string_view text, const yaml::Outline& root) : text_(text), root_(root) {}

  std::string_view TextOf(const yaml::Outline& node) const {
    return text_.substr(node.begin, node.end - node.begin);
  }

  Splice ReplaceKey(const Entry& entry, const std::string& key) const;
  Splice ReplaceValue(const Entry& entry, const Value& value) const;

  MemberText NewMember(const std::string& key, const Value& value) const;
  // The entry as it is written, under another key. `block` includes the comment at its end.
  MemberText CopyMember(const Entry& entry, const std::string& key) const;

  // A comment at the entry's end is left in its place, unless it goes `with_comment`.
  std::vector<Splice> Remove(const Trail& trail, bool with_comment) const;
  // Adds a member to the map or empty value at the end of `trail`, inside new maps named by `parents`. It
  // goes before the map's member of index `before`, or last if there is none.
  Splice Insert(const Trail& trail, std::span<const std::string> parents, MemberText member,
                size_t before) const;
  // The same in place of the entry at the end of `trail`.
  Splice InsertInstead(const Trail& trail, std::span<const std::string> parents, MemberText member) const;

 private:
  bool IsJson() const;
  // `like` is the text that it replaces, whose quotes it keeps.
  std::string InlineText(const Value& value, bool in_flow, std::string_view like = "") const;
  MemberText Nest(const Trail& trail, std::span<const std::string> parents, MemberText member) const;
  size_t IndentStep(const Trail& trail) const;

  size_t Begin(const Entry& entry) const;
  size_t LineEnd(size_t offset) const;
  size_t Column(size_t offset) const;
  bool StartsLine(size_t offset) const;

  std::string_view text_;
  const yaml::Outline& root_;
};

}  // namespace scalegate::lint
