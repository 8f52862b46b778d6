#include "resources/edits.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "document/json/json.h"

namespace scalegate {
namespace {

// Parts of keys that switch a protection off unless they are false.
constexpr std::string_view kUnsafeKeys[] = {"unsafe", "insecure", "skipverif", "skiptls", "skipssl"};

// Parts of keys, each with the values that are weaker than the others.
constexpr std::pair<std::string_view, std::string_view> kWeakValues[] = {
    {"tls", "false f 0 disable"},
    {"ssl", "false f 0 disable allow prefer"},
    {"scheme", "http"},
    {"protocol", "plaintext sasl_plaintext"},
    {"identityowner", "operator keda"},
    {"expose", "route"},
};

// Creates the maps that are missing on the way.
Value& Reach(Value& root, std::span<const FieldPath::Step> steps) {
  Value* value = &root;
  for (const FieldPath::Step& step : steps) {
    if (const auto* key = std::get_if<std::string>(&step)) {
      Value* member = value->FindMutable(*key);
      value = member != nullptr ? member : &value->Set(*key, Value());
    } else {
      value = &value->mutable_items()[std::get<size_t>(step)];
    }
  }
  return *value;
}

}  // namespace

void ApplyEdit(const Edit& edit, Value& object) {
  const std::span<const FieldPath::Step> steps = edit.field.steps;
  Value value = std::exchange(Reach(object, steps), edit.value);
  if (edit.action == Edit::Action::kSet) return;
  Value& parent = Reach(object, steps.first(steps.size() - 1));
  if (const auto* key = std::get_if<std::string>(&steps.back())) {
    parent.Erase(*key);
  } else {
    Array items(parent.items().begin(), parent.items().end());
    items.erase(items.begin() + static_cast<ptrdiff_t>(std::get<size_t>(steps.back())));
    parent = std::move(items);
  }
  if (edit.action != Edit::Action::kRemove) Reach(object, edit.to.steps) = std::move(value);
}

bool WeakensSecurity(std::string_view key, const Value& value) {
  if (value.is_object() || value.is_array()) {
    return std::ranges::any_of(value.members(),
                               [](const Member& each) { return WeakensSecurity(each.key, each.value); }) ||
           std::ranges::any_of(value.items(), [&](const Value& item) { return WeakensSecurity(key, item); });
  }
  const std::string name = Lower(key);
  const std::string text = Lower(value.is_string() ? std::string(Trim(value.string())) : ToJson(value));
  const auto is_in_name = [&](std::string_view part) { return name.find(part) != std::string::npos; };
  if (std::ranges::any_of(kUnsafeKeys, is_in_name)) return ParseGoBool(text).value_or(true);
  return std::ranges::any_of(kWeakValues, [&](const auto& row) {
    return is_in_name(row.first) && std::ranges::count(Split(row.second, ' '), text) > 0;
  });
}

}  // namespace scalegate
