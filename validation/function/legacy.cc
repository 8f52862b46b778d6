#include <algorithm>

#include <fmt/core.h>

#include "base/wording.h"
#include "resources/function/legacy_layouts.h"
#include "validation/function/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kLegacyLayout = {
    .id = "legacy-layout",
    .severity = Severity::kWarn,
    .what = "A setting in the place where an older func.yaml kept it.",
    .why =
        "scalegate copies it to today's place, unless that is set already. func itself ignores it in a file "
        "whose specVersion is current.",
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

void CheckLegacyLayouts(const RuleInput& input, Report& report) {
  const Field& root = input.subject.root();
  const Function function(input.subject.spec());
  for (const LegacyLayout& layout : LegacyLayouts()) {
    const Value& old = ValueAt(root.value(), layout.from);
    if (old.is_null()) continue;
    const Field field = root.Walk(layout.from);
    const Value converted = layout.Convert(old, function.deployer());
    const std::string_view to = input.FieldName(layout.to);
    if (!converted.is_null()) {
      const bool is_copied = Includes(ValueAt(root.value(), layout.to), converted);
      report
          .Add(kLegacyLayout, field,
               fmt::format("{} is deprecated, and {} {}", input.FieldName(layout.from),
                           is_copied ? "was copied to" : "is overridden by", to),
               is_copied ? fmt::format("move it to {}", to) : "move what you need there, and remove this")
          .RestsOn(is_copied);
    }
    if (layout.to == "spec.scale") CheckSkippedScale(field, converted, function, report);
  }
  for (const Field& volume : input.subject.spec()["run"]["volumes"].items()) {
    if (const Field claim = volume["presistentVolumeClaim"]; claim.present()) {
      Finding& finding = report.Add(kLegacyLayout, claim, "this spelling is deprecated",
                                    "rename it to persistentVolumeClaim");
      finding.edit = Edit::Rename(finding.field, "persistentVolumeClaim");
    }
  }
}

constexpr const Rule* kRules[] = {&kLegacyLayout};

}  // namespace

constexpr RuleSet kLegacyLayoutRules = {.title = "Function: legacy layouts",
                                        .kinds = {Kind::kFunction},
                                        .rules = kRules,
                                        .check = CheckLegacyLayouts};

}  // namespace scalegate::validation
