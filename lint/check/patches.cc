#include "lint/check/patches.h"

#include <algorithm>

#include <re2/re2.h>

#include "base/text.h"

namespace scalegate::lint {
namespace {

// Kubernetes' own kinds merge these lists by name. Other lists, such as triggers, are replaced.
bool MergesByName(std::string_view key) {
  return key == "containers" || key == "initContainers" || key == "env";
}

void Merge(const Value& patch, Value& into);

void MergeByName(const Value& patch, Value& list) {
  Array items(list.items().begin(), list.items().end());
  for (const Value& item : patch.items()) {
    const auto old =
        std::ranges::find_if(items, [&](const Value& each) { return each["name"] == item["name"]; });
    if (old == items.end()) {
      items.push_back(item);
    } else if (item["$patch"] == "delete") {
      items.erase(old);
    } else {
      Merge(item, *old);
    }
  }
  list = std::move(items);
}

void Merge(const Value& patch, Value& into) {
  if (!patch.is_object()) {
    into = patch;
    return;
  }
  if (!into.is_object() || patch["$patch"] == "replace") into = Object();
  for (const auto& [key, value, position] : patch.members()) {
    if (value.is_null() || key == "$patch" || value["$patch"] == "delete") {
      into.Erase(key);
      continue;
    }
    Value* old = into.FindMutable(key);
    Value& field = old != nullptr ? *old : into.Set(key, Value());
    MergesByName(key) && value.is_array() ? MergeByName(value, field) : Merge(value, field);
  }
}

// One step of a JSON Pointer.
std::string Unescape(std::string_view step) {
  std::string key(step);
  RE2::GlobalReplace(&key, "~1", "/");
  RE2::GlobalReplace(&key, "~0", "~");
  return key;
}

// The operations add, replace and remove of RFC 6902.
bool ApplyOperation(const Value& operation, Value& object) {
  const std::string_view verb = operation["op"].string();
  if (verb == "test") return true;
  const std::vector<std::string_view> steps = Split(operation["path"].string(), '/');
  if ((verb != "add" && verb != "replace" && verb != "remove") || steps.size() < 2) return false;
  Value* parent = &object;
  for (size_t at = 1; at + 1 < steps.size() && parent != nullptr; ++at) {
    const auto index = static_cast<size_t>(ParseInteger(steps[at]).value_or(-1));
    parent = index < parent->items().size() ? &parent->mutable_items()[index]
                                            : parent->FindMutable(Unescape(steps[at]));
  }
  if (parent == nullptr) return false;
  if (!parent->is_array()) {
    parent->Set(Unescape(steps.back()), operation["value"]);  // Null counts as absent.
    return true;
  }
  Array items(parent->items().begin(), parent->items().end());
  const int64_t index = steps.back() == "-" ? std::ssize(items) : ParseInteger(steps.back()).value_or(-1);
  if (index < 0 || index >= std::ssize(items) + (verb == "add" ? 1 : 0)) return false;
  if (verb != "add") items.erase(items.begin() + index);
  if (verb != "remove") items.insert(items.begin() + index, operation["value"]);
  *parent = std::move(items);
  return true;
}

}  // namespace

PatchTarget::Pattern::Pattern(std::string_view written) : written_(written) {
  if (written.find_first_of("*+?|([.^") != std::string_view::npos)
    expression_.emplace(std::string(written), RE2::Quiet);
}

bool PatchTarget::Pattern::Matches(std::string_view text) const {
  return written_.empty() || written_ == text ||
         (expression_ && RE2::FullMatch({text.data(), text.size()}, *expression_));
}

PatchTarget::PatchTarget(const Patch& patch)
    : kind_(patch.target["kind"].string()),
      group_(patch.target["group"].string()),
      name_(patch.target["name"].string()) {}

bool PatchTarget::MaySelect(const ObjectKey& key, std::string_view current_name) const {
  return kind_.Matches(key.kind) && group_.Matches(key.group) &&
         (name_.Matches(key.name) || name_.Matches(current_name));
}

bool BreaksPatch(const Edit& edit, const Patch& patch) {
  if (edit.action == Edit::Action::kSet) return false;
  std::span<const FieldPath::Step> gone = edit.field.steps;
  // Removing an item renumbers its whole list.
  if (std::holds_alternative<size_t>(gone.back())) gone = gone.first(gone.size() - 1);
  const auto is_step = [](const FieldPath::Step& step, std::string_view written) {
    const auto* key = std::get_if<std::string>(&step);
    return (key != nullptr ? *key : std::to_string(std::get<size_t>(step))) == Unescape(written);
  };
  const auto is_gone = [&](const Value& pointer) {
    const std::vector<std::string_view> steps = Split(pointer.string(), '/');
    return steps.size() > gone.size() && std::equal(gone.begin(), gone.end(), steps.begin() + 1, is_step);
  };
  return std::ranges::any_of(patch.body.items(), [&](const Value& operation) {
    return is_gone(operation["path"]) || is_gone(operation["from"]);
  });
}

bool ApplyPatch(const Patch& patch, Value& object) {
  if (patch.body.is_array())
    return std::ranges::all_of(patch.body.items(),
                               [&](const Value& each) { return ApplyOperation(each, object); });
  if (!patch.body.is_object() || patch.body["$patch"] == "delete") return false;
  // A patch with a target may have any kind and name.
  Value body = patch.body;
  body.Erase("apiVersion");
  body.Erase("kind");
  if (Value* metadata = body.FindMutable("metadata")) metadata->Erase("name");
  Merge(body, object);
  return true;
}

}  // namespace scalegate::lint
