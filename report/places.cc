#include "report/places.h"

#include <algorithm>
#include <map>

namespace scalegate::report {
namespace {

// Sorts each map once, since it may have as many findings as keys.
class MemberIndex {
 public:
  const Member* Find(const Value& map, const std::string& key) {
    const auto [entry, is_new] = sorted_.try_emplace(&map);
    std::vector<const Member*>& members = entry->second;
    if (is_new) members = SortedMembers(map.members());
    const auto found = std::ranges::lower_bound(members, key, {}, &Member::key);
    return found != members.end() && (*found)->key == key ? *found : nullptr;
  }

 private:
  std::map<const Value*, std::vector<const Member*>> sorted_;
};

Position Locate(const lint::CheckedObject& checked, const Finding& finding, MemberIndex& index) {
  const Value* value = &checked.stored();
  Position position = checked.manifest->object.position();
  const auto prefer = [&](Position nearer) { position = nearer.line > 0 ? nearer : position; };
  for (const FieldPath::Step& step : finding.field.steps) {
    const auto* key = std::get_if<std::string>(&step);
    if (key == nullptr) {
      value = &value->At(std::get<size_t>(step));
      prefer(value->position());
      continue;
    }
    const Member* member = index.Find(*value, *key);
    if (member == nullptr) break;
    value = &member->value;
    prefer(value->position());
    // A collection is best shown by its key.
    if (value->is_object() || value->is_array() || finding.part == Part::kKey) prefer(member->position);
  }
  return position;
}

}  // namespace

std::vector<PlacedFinding> PlaceFindings(const lint::CheckedObject& checked) {
  MemberIndex index;
  std::vector<PlacedFinding> placed;
  placed.reserve(checked.findings.size());
  std::vector<std::vector<lint::Replacement>> replacements = lint::FindReplacements(checked);
  for (const Finding& finding : checked.findings)
    placed.push_back({finding, Locate(checked, finding, index), std::move(replacements[placed.size()])});
  return placed;
}

}  // namespace scalegate::report
