#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "base/wording.h"
#include "defaults/draft.h"
#include "resources/function/legacy_layouts.h"
#include "validation/function/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kLegacyLayout = {
    .id = "legacy-layout",
    .severity = Severity::kWarn,
    .what = "A setting in the place where another version of func.yaml keeps it.",
    .why =
        "In a Function, scalegate copies it to today's place, unless that is set already. In a func.yaml, "
        "func reads only the places of the file's specVersion, so only the others are reported.",
    .bad = "kind: Function\nspec: {deploy: {options: {scale: {min: 2, max: 4}}}}",
    .good = "kind: Function\nspec: {scale: {min: 2, max: 4}}",
};

// Whether `whole` is `part`, perhaps with defaults added. Blocks too large to search are compared as they
// are.
bool Includes(const Value& whole, const Value& part) {
  constexpr size_t kMaxSearched = 16;
  if (!part.is_object() || part.members().size() > kMaxSearched) return whole == part;
  return std::ranges::all_of(part.members(),
                             [&](const Member& member) { return Includes(whole[member.key], member.value); });
}

// Nothing for a Function, which scalegate migrates itself. func takes a file without a version for the
// oldest.
std::optional<int> SpecVersion(const RuleInput& input) {
  if (!input.func_yaml) return std::nullopt;
  return ParseSpecVersion(input.subject.spec()["specVersion"].string()).value_or(0);
}

// What must change on the way to today's place, or the setting is lost there.
std::string_view DescribeConversion(const Value& old, const Value& converted) {
  if (old["kpa"].is_null() && !converted["kpa"].is_null())
    return ", with metric, target and utilization under kpa";
  return converted["dir"].is_null() ? "" : ", and rename contextDir to dir";
}

void CheckSkippedScale(const Field& old, const Value& converted, const Function& function, Report& report) {
  std::vector<std::string_view> skipped;
  for (const Member& member : old.value().members()) {
    if (converted[member.key].is_null() && converted["kpa"][member.key].is_null())
      skipped.emplace_back(member.key);
  }
  if (skipped.empty()) return;
  report
      .Add(kLegacyLayout, old,
           fmt::format("the {} deployer ignores {}", Printable(function.deployer_name(), 20),
                       QuoteList(skipped, "and")),
           skipped.size() == 1 ? "remove it" : "remove them")
      .RestsOn(Array(skipped.begin(), skipped.end()));
}

// `written` is the object without its defaults and copies.
void CheckOldPlace(const RuleInput& input, const LegacyLayout& layout, const Value& converted,
                   const Value& written, Report& report) {
  const std::optional<int> version = SpecVersion(input);
  const std::string_view place = version ? PlaceAt(layout.to, *version) : layout.to;
  // With no version, func runs every migration, and so reads every place that it has ever had.
  if (place == layout.from || (version == 0 && layout.moved_in > 0)) return;

  const Field field = input.subject.root().Walk(layout.from);
  const Value& current = ValueAt(input.subject.object(), place);
  const bool is_taken =
      !ValueAt(written, place).is_null() || (!current.is_null() && !Includes(current, converted));
  const std::string_view name = input.FieldName(place);
  std::string message = fmt::format("{} is deprecated", input.FieldName(layout.from));
  if (version) {
    message = fmt::format("func ignores {} in a file of this specVersion", input.FieldName(layout.from));
  } else if (!current.is_null()) {
    message += fmt::format(", and {} {}", is_taken ? "is overridden by" : "was copied to", name);
  }
  const std::string_view conversion = place == layout.to ? DescribeConversion(field.value(), converted) : "";
  Finding& finding =
      report.Add(kLegacyLayout, field, message,
                 fmt::format("{} to {}{}", is_taken ? "remove it, after moving what you need" : "move it",
                             name, conversion));
  finding.part = Part::kKey;
  if (!is_taken && (place != layout.to || converted == field.value())) {
    finding.edit = Edit::Move(finding.field, input.subject.root().Walk(place).path());
  }
}

// Raising specVersion by hand would skip func's migrations, and so lose what is still in an old place.
void CheckNewPlaces(const RuleInput& input, int version, const Value& written, Report& report) {
  std::set<std::string_view> seen;
  for (const LegacyLayout& layout : LegacyLayouts()) {
    const std::string_view place = PlaceAt(layout.to, version);
    if (place == layout.to || ValueAt(written, layout.to).is_null() || !seen.insert(layout.to).second)
      continue;
    report
        .Add(kLegacyLayout, input.subject.root().Walk(layout.to),
             fmt::format("func at this specVersion ignores {}, and reads {}", input.FieldName(layout.to),
                         input.FieldName(place)),
             "set it there, or deploy with a newer func, which migrates the file")
        .part = Part::kKey;
  }
}

// Drafts of func's KEDA support nested these in the old place, but no release reads them there.
void CheckNestedScale(const Field& old, const Value& converted, Report& report) {
  for (const char* key : {"keda", "kpa"}) {
    if (!old[key].present() || converted[key].is_null()) continue;
    report
        .Add(kLegacyLayout, old[key], fmt::format("func reads {} only in a top-level scale block", key),
             "use a func that writes specVersion 0.38.0 or later, and set it there")
        .part = Part::kKey;
  }
}

void CheckClaimSpelling(const RuleInput& input, Report& report) {
  constexpr int kCorrectedIn = 36;
  if (SpecVersion(input).value_or(kCorrectedIn) < kCorrectedIn) return;
  for (const Field& volume : input.subject.spec()["run"]["volumes"].items()) {
    const Field claim = volume["presistentVolumeClaim"];
    if (!claim.present()) continue;
    Finding& finding =
        report.Add(kLegacyLayout, claim, "this spelling is deprecated", "rename it to persistentVolumeClaim");
    finding.part = Part::kKey;
    if (!volume["persistentVolumeClaim"].present())
      finding.edit = Edit::Rename(finding.field, "persistentVolumeClaim");
  }
}

void CheckLegacyLayouts(const RuleInput& input, Report& report) {
  const Function function(input.subject.spec());
  // Only a file can be edited or have a specVersion that counts, so the server is spared the copy.
  const defaults::Draft written(input.offline ? input.subject.object() : Value::Null());
  for (const LegacyLayout& layout : LegacyLayouts()) {
    const Value& old = ValueAt(input.subject.object(), layout.from);
    if (old.is_null()) continue;
    const Value converted = layout.Convert(old, function.deployer());
    if (!converted.is_null()) CheckOldPlace(input, layout, converted, written.object(), report);
    if (layout.to != "spec.scale") continue;
    const Field field = input.subject.root().Walk(layout.from);
    CheckSkippedScale(field, converted, function, report);
    if (SpecVersion(input).value_or(layout.moved_in) < layout.moved_in)
      CheckNestedScale(field, converted, report);
  }
  if (const int version = SpecVersion(input).value_or(0); version > 0)
    CheckNewPlaces(input, version, written.object(), report);
  CheckClaimSpelling(input, report);
}

constexpr const Rule* kRules[] = {&kLegacyLayout};

}  // namespace

std::string_view NameOfPlace(const RuleInput& input, std::string_view path) {
  // A file without a version may use either layout, and the new place wins.
  const int version = SpecVersion(input).value_or(0);
  return input.FieldName(version > 0 ? PlaceAt(path, version) : path);
}

constexpr RuleSet kLegacyLayoutRules = {.title = "Function: legacy layouts",
                                        .kinds = {Kind::kFunction},
                                        .rules = kRules,
                                        .check = CheckLegacyLayouts};

}  // namespace scalegate::validation
