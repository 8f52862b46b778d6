#include "lint/input/placeholders.h"

#include <re2/re2.h>

#include "admission/placeholders.h"
#include "document/yaml/yaml.h"
#include "validation/schema/shape.h"

namespace scalegate::lint {
namespace {

using validation::Shape;

// False also where the schema is not known.
bool WantsNumberOrBoolean(const Value& object, const FieldPath& field) {
  const std::string_view api_version = object["apiVersion"].string();
  const std::optional<Kind> kind = FindJudgedKind(GroupOf(api_version), object["kind"].string());
  const Shape* shape = kind ? validation::FindShape(*kind, api_version) : nullptr;
  for (const FieldPath::Step& step : field.steps) {
    if (shape == nullptr) return false;
    const auto* key = std::get_if<std::string>(&step);
    shape = key != nullptr ? shape->Find(*key) : (shape->element.empty() ? nullptr : &shape->element.front());
  }
  return shape != nullptr && (shape->type == Shape::Type::kInteger || shape->type == Shape::Type::kNumber ||
                              shape->type == Shape::Type::kBoolean);
}

bool IsUnknown(std::string_view text, bool may_be_template) {
  if (admission::HasPlaceholder(text)) return true;
  // The actions of Go and Jinja, and the tokens of Azure Pipelines.
  static const auto* const token = new RE2(R"(\{\{|#\{\w|__[A-Z]\w*__)");
  return may_be_template && text.find_first_of("{_") != std::string_view::npos &&
         RE2::PartialMatch({text.data(), text.size()}, *token);
}

struct Finder {
  void Visit(const Value& value) {
    if (IsUnknown(value.string(), may_be_template)) found.push_back(path);
    for (size_t index = 0; index < value.items().size(); ++index) Enter(index, value.At(index));
    for (const Member& member : value.members()) Enter(member.key, member.value);
  }

  template <typename KeyOrIndex>
  void Enter(const KeyOrIndex& step, const Value& value) {
    path.steps.emplace_back(step);
    Visit(value);
    path.steps.pop_back();
  }

  bool may_be_template;
  FieldPath path{};
  std::vector<FieldPath> found{};
};

}  // namespace

bool MayHavePlaceholders(std::string_view text) {
  // A backslash may stand for any character.
  static const auto* const start = new RE2(R"([$<\\]|\{\{|#\{|__)");
  return RE2::PartialMatch({text.data(), text.size()}, *start);
}

void NotePlaceholders(Manifest& manifest) {
  // What the user named, or Helm printed, is about to be applied as it is.
  Finder finder{.may_be_template = !manifest.named && !manifest.rendered};
  finder.Visit(manifest.object);
  manifest.placeholders.clear();
  for (FieldPath& field : finder.found) {
    std::string text(field.Resolve(manifest.object).string());
    if (admission::FillDefaults(text)) {
      SetFromText(manifest.object, field, text);
      manifest.filled.push_back(field);
    }
    if (IsUnknown(text, finder.may_be_template)) manifest.placeholders.push_back(std::move(field));
  }
}

void SetFromText(Value& object, const FieldPath& field, std::string_view text) {
  Value typed = text;
  if (WantsNumberOrBoolean(object, field)) {
    const Result<std::vector<Value>> parsed = ParseYaml(text);
    if (parsed && parsed->size() <= 1) typed = parsed->empty() ? Value() : parsed->front();
  }
  // Resolve gives a const view of `object`, which is ours to change.
  auto& value = const_cast<Value&>(field.Resolve(object));
  typed.set_position(value.position());
  if (&value != &Value::Null()) value = std::move(typed);
}

}  // namespace scalegate::lint
