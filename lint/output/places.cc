#include "lint/output/places.h"

#include <algorithm>
#include <map>

#include "lint/fix/object_text.h"
#include "lint/output/excerpt.h"

namespace scalegate::lint {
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

Position Locate(const CheckedObject& checked, const Finding& finding, MemberIndex& index) {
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

// Unless the field is a scalar in the file, the caret is on something around it.
Secrecy SecrecyAtCaret(const CheckedObject& checked, const Finding& finding) {
  const Value& value = finding.field.Resolve(checked.stored());
  return value.position().line == 0 || value.is_object() || value.is_array() ? Secrecy::kUnknown
                                                                             : finding.secrecy;
}

// Reports are published, and what a replacement takes away from one place it may repeat in another.
bool MayShow(const Finding& finding, std::span<const report::Replacement> replacements, const Source& source,
             Masker& masker) {
  const auto is_short = [](const report::Replacement& each) { return each.text.size() <= 1; };
  if (std::ranges::all_of(replacements, is_short) || finding.edit->action == Edit::Action::kRename)
    return true;
  if (finding.secrecy != Secrecy::kUnknown) return finding.secrecy == Secrecy::kPublic;
  return std::ranges::all_of(replacements, [&](const report::Replacement& each) {
    for (uint32_t number = each.begin.line; number <= each.end.line; ++number) {
      const std::string_view line = source.Line(number);
      const size_t from = number == each.begin.line ? line.size() - source.From(each.begin).size() : 0;
      const size_t to = line.size() - (number == each.end.line ? source.From(each.end).size() : 0);
      if (masker.Line(source, number).substr(from, to - from) != line.substr(from, to - from)) return false;
    }
    return true;
  });
}

}  // namespace

report::ObjectResult PlaceFindings(const CheckedObject& checked, Masker& masker) {
  const Source& source = *checked.manifest->source;
  report::ObjectResult result(checked.manifest->key, checked.manifest->object, checked.findings);
  std::vector<std::vector<report::Replacement>> replacements = FindReplacements(checked);
  MemberIndex members;
  for (size_t index = 0; index < result.findings.size(); ++index) {
    report::PlacedFinding& placed = result.findings[index];
    const Position position = Locate(checked, placed.finding, members);
    placed.place =
        report::Place{source.name(), position,
                      MakeExcerpt(source, position, masker, SecrecyAtCaret(checked, placed.finding))};
    placed.fixable = !replacements[index].empty();
    if (MayShow(placed.finding, replacements[index], source, masker))
      placed.replacements = std::move(replacements[index]);
  }
  return result;
}

std::vector<report::InputError> PlaceErrors(std::span<const InputError> errors) {
  std::vector<report::InputError> placed;
  Masker masker(triggers::ScalerCatalog::BuiltIn());
  for (const auto& [source, error] : errors)
    placed.push_back(
        {{source->name(), error.position, MakeExcerpt(*source, error.position, masker)}, error.message});
  return placed;
}

report::Results PlaceResults(std::span<const CheckedObject> objects, std::span<const InputError> errors,
                             const triggers::ScalerCatalog& catalog) {
  Masker masker(catalog);
  report::Results results{.errors = PlaceErrors(errors)};
  results.objects.reserve(objects.size());
  for (const CheckedObject& checked : objects) results.objects.push_back(PlaceFindings(checked, masker));
  return results;
}

}  // namespace scalegate::lint
