#include <algorithm>
#include <optional>

#include <re2/re2.h>

#include "base/text.h"
#include "lint/input/locator.h"
#include "lint/render/origin.h"

namespace scalegate::lint {
namespace {

using Steps = std::span<const FieldPath::Step>;

// The steps of a JSON Pointer.
std::vector<std::string> ParsePointer(const Value& pointer) {
  std::vector<std::string> steps;
  for (const std::string_view step : Split(pointer.string(), '/')) {
    RE2::GlobalReplace(&steps.emplace_back(step), "~1", "/");
    RE2::GlobalReplace(&steps.back(), "~0", "~");
  }
  steps.erase(steps.begin());
  return steps;
}

// Whether the two agree as far as the shorter goes.
bool Agree(Steps field, std::span<const std::string> pointer) {
  const auto is_same = [](const FieldPath::Step& step, const std::string& written) {
    const auto* key = std::get_if<std::string>(&step);
    return key != nullptr ? *key == written
                          : written == "-" || written == std::to_string(std::get<size_t>(step));
  };
  const size_t length = std::min(field.size(), pointer.size());
  return std::ranges::equal(field.first(length), pointer.first(length), is_same);
}

// Where the patch gives the field this value.
std::optional<Position> FindInPatch(const Patch& patch, const FieldPath& field, Part part,
                                    const Value& value) {
  if (patch.body.is_object() && field.Resolve(patch.body) == value)
    return Locator().Locate(patch.body, field, part);
  for (const Value& operation : patch.body.items()) {
    const std::vector<std::string> pointer = ParsePointer(operation["path"]);
    if (pointer.size() > field.steps.size() || !Agree(field.steps, pointer)) continue;
    FieldPath rest{{field.steps.begin() + std::ssize(pointer), field.steps.end()}};
    rest.steps.emplace(rest.steps.begin(), "value");
    if (rest.Resolve(operation) == value) return Locator().Locate(operation, rest, Part::kValue);
  }
  return std::nullopt;
}

// The same field in the written object, where a patch has moved an item of a list.
FieldPath BeforeMoves(const FieldPath& field, const Value& rendered, const Value& written) {
  FieldPath now;
  FieldPath before;
  for (const FieldPath::Step& step : field.steps) {
    const std::span<const Value> items = before.Resolve(written).items();
    now.steps.push_back(step);
    before.steps.push_back(step);
    if (items.empty() || before.Resolve(written) == now.Resolve(rendered)) continue;
    const auto moved = std::find(items.begin(), items.end(), now.Resolve(rendered));
    if (moved != items.end()) before.steps.back() = static_cast<size_t>(moved - items.begin());
  }
  return before;
}

}  // namespace

FieldPath PresentPart(const FieldPath& field, const Value& object) {
  FieldPath present;
  for (const FieldPath::Step& step : field.steps) {
    const Value& parent = present.Resolve(object);
    const auto* key = std::get_if<std::string>(&step);
    if (key != nullptr ? parent.FindMember(*key) == nullptr : std::get<size_t>(step) >= parent.items().size())
      break;
    present.steps.push_back(step);
  }
  return present;
}

Origin OriginInOverlay(const Group& group, const Resource& resource, const Finding& finding) {
  const Manifest* written = resource.written;
  const FieldPath field = PresentPart(finding.field, resource.manifest->object);
  const Value& value = field.Resolve(resource.manifest->object);
  const FieldPath written_field =
      written != nullptr ? BeforeMoves(field, resource.manifest->object, written->object) : field;
  const bool is_as_written = written != nullptr && written_field.Resolve(written->object) == value;
  const bool is_own_scalar = field == finding.field && !value.is_object() && !value.is_array();
  for (const Patch* patch : group.patches) {
    if (is_as_written || value.is_null()) break;
    if (!patch->MayChange(written != nullptr ? written->key : resource.key)) continue;
    if (const std::optional<Position> position = FindInPatch(*patch, field, finding.part, value))
      return {.location = {patch->source, *position}, .is_exact = is_own_scalar, .is_in_patch = true};
  }
  // The source of a rendered manifest has the name of the kustomization.
  if (written == nullptr) return {.location = {resource.manifest->source}};
  return {.location = {written->source, Locator().Locate(written->object, written_field, finding.part)},
          .is_exact = is_as_written && written_field == field};
}

bool DependsOn(const Patch& patch, const Edit& edit) {
  if (edit.action == Edit::Action::kSet) {
    const bool identifies = edit.field.steps.size() == 1 || edit.field == FieldPath{{"metadata", "name"}};
    return identifies && !edit.field.Resolve(patch.body).is_null();
  }
  Steps gone = edit.field.steps;
  // Removing an item renumbers its whole list.
  if (std::holds_alternative<size_t>(gone.back())) gone = gone.first(gone.size() - 1);
  const auto is_gone = [&](const Value& written) {
    const std::vector<std::string> pointer = ParsePointer(written);
    return pointer.size() >= gone.size() && Agree(gone, pointer);
  };
  return std::ranges::any_of(patch.body.items(), [&](const Value& operation) {
    return is_gone(operation["path"]) || is_gone(operation["from"]);
  });
}

}  // namespace scalegate::lint
