#include "lint/fix/editor.h"

#include <algorithm>

#include "base/text.h"
#include "document/json/json.h"
#include "lint/fix/layout.h"
#include "resources/edits.h"

namespace scalegate::lint {
namespace {

using Type = yaml::Event::Type;
using Splices = std::optional<std::vector<Splice>>;

bool IsTemplate(std::string_view text) {
  return text.find("{{") != std::string_view::npos || text.find("${") != std::string_view::npos;
}

bool IsMergeKey(const yaml::Outline& key) { return key.is_plain && key.text == "<<"; }

bool HasMark(const yaml::Outline& node) {
  return node.is_marked || std::ranges::any_of(node.keys, HasMark) ||
         std::ranges::any_of(node.values, HasMark);
}

// As much of the path as is written. Nothing if an anchor, a merge or a repeated key has a say in it.
std::optional<Trail> Follow(const yaml::Outline& root, const FieldPath& path) {
  Trail trail;
  const yaml::Outline* node = &root;
  for (const FieldPath::Step& step : path.steps) {
    if (node->is_marked) return std::nullopt;
    const auto* key = std::get_if<std::string>(&step);
    size_t found = key == nullptr && node->type == Type::kList ? std::get<size_t>(step) : SIZE_MAX;
    for (size_t index = 0; key != nullptr && index < node->keys.size(); ++index) {
      const yaml::Outline& each = node->keys[index];
      if (each.is_marked || (found != SIZE_MAX && (each.text == *key || IsMergeKey(each))))
        return std::nullopt;
      if (each.text == *key) found = index;
    }
    if (found >= node->values.size()) break;
    trail.push_back({node, found});
    node = &node->values[found];
  }
  if (node->is_marked) return std::nullopt;
  return trail;
}

class Editor {
 public:
  Editor(std::string_view text, const yaml::Outline& root) : root_(root), layout_(text, root) {}

  // It may respell the value that the edit sets.
  Splices Plan(Edit& edit) const {
    const std::optional<Trail> trail = Follow(root_, edit.field);
    if (!trail || edit.field.steps.empty()) return std::nullopt;
    const bool is_set = edit.action == Edit::Action::kSet;
    if (trail->size() < edit.field.steps.size()) return is_set ? Add(*trail, edit) : std::nullopt;

    const Entry& entry = trail->back();
    if (HasMark(entry.value()) || (entry.key() != nullptr && IsTemplate(entry.key()->text)))
      return std::nullopt;
    const bool is_template = IsTemplate(layout_.TextOf(entry.value()));
    if (is_set) return is_template ? std::nullopt : Set(entry, edit.value);
    // A merged member of the same name would come to light.
    if (std::ranges::any_of(entry.parent->keys, IsMergeKey)) return std::nullopt;
    if (edit.action != Edit::Action::kRemove) return Move(*trail, edit.to);
    return is_template ? std::nullopt : Splices(layout_.Remove(*trail, false));
  }

 private:
  const yaml::Outline& End(const Trail& trail) const { return trail.empty() ? root_ : trail.back().value(); }

  // The keys of `path` that are still to be written at the end of `trail`. None if they cannot be.
  std::vector<std::string> MissingKeys(const Trail& trail, const FieldPath& path) const {
    const yaml::Outline& map = End(trail);
    const bool is_empty = map.is_plain && map.text.empty();
    if ((map.type != Type::kMap && !is_empty) || std::ranges::any_of(map.keys, IsMergeKey)) return {};
    std::vector<std::string> keys;
    for (const FieldPath::Step& step : std::span(path.steps).subspan(trail.size())) {
      if (!std::holds_alternative<std::string>(step)) return {};
      keys.push_back(std::get<std::string>(step));
    }
    return keys;
  }

  Splices Add(const Trail& trail, const Edit& edit) const {
    const std::vector<std::string> keys = MissingKeys(trail, edit.field);
    if (keys.empty()) return std::nullopt;
    return {{layout_.Insert(trail, std::span(keys).first(keys.size() - 1),
                            layout_.NewMember(keys.back(), edit.value), SIZE_MAX)}};
  }

  Splices Set(const Entry& entry, Value& value) const {
    const yaml::Outline& old = entry.value();
    const Value meaning = old.ToValue();
    if (!(meaning.number() || meaning.boolean()) || value.string() != ToJson(meaning))
      return {{layout_.ReplaceValue(entry, value)}};
    // It only needs quotes, and 1.10 must not become "1.1". But `yes` may stand for "yes" or for "true".
    if (meaning.boolean() && Lower(old.text) != value.string()) return std::nullopt;
    value = old.text;
    return std::vector<Splice>{{old.begin, old.begin, "\""}, {old.end, old.end, "\""}};
  }

  Splices Move(const Trail& from, const FieldPath& path) const {
    const Entry& entry = from.back();
    const std::optional<Trail> to = Follow(root_, path);
    const std::vector<std::string> keys = to ? MissingKeys(*to, path) : std::vector<std::string>();
    if (keys.empty() || entry.key() == nullptr) return std::nullopt;
    const std::span<const std::string> parents = std::span(keys).first(keys.size() - 1);
    const yaml::Outline& map = End(*to);
    if (&map == entry.parent && parents.empty()) return {{layout_.ReplaceKey(entry, keys.back())}};
    MemberText member = layout_.CopyMember(entry, keys.back());
    if (&map == entry.parent) return {{layout_.InsertInstead(from, parents, std::move(member))}};

    // What moves outwards goes just before the member that held it.
    const auto holder = std::ranges::find(from, &map, &Entry::parent);
    const bool into_flow = map.is_flow || (!to->empty() && to->back().parent->is_flow);
    std::vector<Splice> splices = layout_.Remove(from, !into_flow);
    splices.insert(splices.begin(), layout_.Insert(*to, parents, std::move(member),
                                                   holder != from.end() ? holder->index : SIZE_MAX));
    std::ranges::stable_sort(splices, {}, &Splice::begin);
    return splices;
  }

  const yaml::Outline& root_;
  Layout layout_;
};

bool AreDisjoint(std::span<const Splice> splices, size_t size) {
  size_t reached = 0;
  for (const Splice& splice : splices) {
    if (splice.begin < reached || splice.end < splice.begin) return false;
    reached = splice.end;
  }
  return reached <= size;
}

std::vector<std::string_view> SortedComments(std::string_view text, const yaml::Outline& root) {
  std::vector<std::string_view> comments = yaml::FindComments(text, root);
  std::ranges::sort(comments);
  return comments;
}

}  // namespace

Splices SplicesFor(std::string_view text, Edit edit) {
  const std::optional<yaml::Outline> before = yaml::ParseOutline(text);
  if (!before) return std::nullopt;
  Splices splices = Editor(text, *before).Plan(edit);
  if (!splices || !AreDisjoint(*splices, text.size())) return std::nullopt;
  const std::string edited = ApplySplices(text, *splices);
  const std::optional<yaml::Outline> after = yaml::ParseOutline(edited);
  Value expected = before->ToValue();
  ApplyEdit(edit, expected);
  if (!after || edited == text || after->ToValue() != expected ||
      SortedComments(edited, *after) != SortedComments(text, *before)) {
    return std::nullopt;
  }
  return splices;
}

}  // namespace scalegate::lint
