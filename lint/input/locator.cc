#include "lint/input/locator.h"

#include <algorithm>

namespace scalegate::lint {

Position Locator::Locate(const Value& root, const FieldPath& field, Part part) {
  const Value* value = &root;
  Position position = root.position();
  const auto prefer = [&](Position nearer) { position = nearer.line > 0 ? nearer : position; };
  for (const FieldPath::Step& step : field.steps) {
    const auto* key = std::get_if<std::string>(&step);
    if (key == nullptr) {
      value = &value->At(std::get<size_t>(step));
      prefer(value->position());
      continue;
    }
    const Member* member = Find(*value, *key);
    if (member == nullptr) break;
    value = &member->value;
    prefer(value->position());
    // A collection is best shown by its key.
    if (value->is_object() || value->is_array() || part == Part::kKey) prefer(member->position);
  }
  return position;
}

const Member* Locator::Find(const Value& map, const std::string& key) {
  const auto [entry, is_new] = sorted_.try_emplace(&map);
  std::vector<const Member*>& members = entry->second;
  if (is_new) members = SortedMembers(map.members());
  const auto found = std::ranges::lower_bound(members, key, {}, &Member::key);
  return found != members.end() && (*found)->key == key ? *found : nullptr;
}

}  // namespace scalegate::lint
