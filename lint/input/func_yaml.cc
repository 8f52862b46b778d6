#include "lint/input/func_yaml.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "resources/kinds.h"
#include "validation/schema/shape.h"

namespace scalegate::lint {
namespace {

// The Fn Project, on which OCI Functions is built, also has a func.yaml with a name and a runtime.
constexpr std::string_view kFnProjectKeys[] = {"schema_version", "entrypoint", "cmd",
                                               "build_image",    "run_image",  "idle_timeout"};

bool Has(const Value& document, std::string_view key) { return document.FindMember(key) != nullptr; }

bool IsNamedFuncYaml(const Source& source) {
  const std::string_view name = Split(source.name(), '/').back();
  return name == "func.yaml" || name == "func.yml";
}

std::string FunctionApiVersion() {
  const KindInfo& kind = Info(Kind::kFunction);
  return std::string(kind.api_version);
}

const validation::Shape& SpecShape() {
  return *validation::FindShape(Kind::kFunction, FunctionApiVersion())->Find("spec");
}

// The text of a number or a boolean as it was written: 1.10 is not 1.1.
std::string AsWritten(const Value& scalar, const Source& source) {
  const std::string_view rest = source.From(scalar.position());
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t,]}"));
  const Result<std::vector<Value>> reread = ParseYaml(word);
  return reread && reread->size() == 1 && reread->front() == scalar ? std::string(word) : ToJson(scalar);
}

// func reads the file into typed fields, so to it `value: 8080` is a string.
void QuoteScalars(Value& value, const validation::Shape& shape, const Source& source) {
  const bool wants_text = shape.type == validation::Shape::Type::kString ||
                          shape.type == validation::Shape::Type::kIntegerOrString;
  if (wants_text && (value.number() || value.boolean())) {
    const Position position = value.position();
    value = AsWritten(value, source);
    value.set_position(position);
  }
  if (shape.type == validation::Shape::Type::kList) {
    for (Value& item : value.mutable_items()) QuoteScalars(item, shape.element.front(), source);
  }
  for (const Member& member : value.members()) {
    // `value` is ours to change, and a look-up by key would make a large map quadratic.
    if (const validation::Shape* inner = shape.Find(member.key))
      QuoteScalars(const_cast<Value&>(member.value), *inner, source);
  }
}

// Each version of func writes all its keys, set or not, and ignores those of the others.
void DropUnsetUnknownKeys(Value& value, const validation::Shape& shape) {
  if (shape.type == validation::Shape::Type::kList) {
    for (Value& item : value.mutable_items()) DropUnsetUnknownKeys(item, shape.element.front());
  }
  if (shape.type != validation::Shape::Type::kStruct || !value.is_object()) return;
  Object kept;
  for (const Member& member : value.members()) {
    const validation::Shape* inner = shape.Find(member.key);
    const Value& held = member.value;
    if (inner == nullptr && (held.is_null() || held == "" || held == Array() || held == Object())) continue;
    kept.push_back(member);
    if (inner != nullptr) DropUnsetUnknownKeys(kept.back().value, *inner);
  }
  const Position position = value.position();
  value = std::move(kept);
  value.set_position(position);
}

// What early versions of func wrote and later ones drop without a trace.
void DropObsoleteKeys(Value& spec) {
  for (const char* key : {"build", "trigger"}) {
    if (spec[key].is_string()) spec.Erase(key);
  }
  if (spec["labels"] == Object()) spec.Erase("labels");
  DropUnsetUnknownKeys(spec, SpecShape());
}

}  // namespace

bool IsFuncYaml(const Value& document) {
  if (Has(document, "apiVersion") || Has(document, "kind")) return false;
  if (std::ranges::any_of(kFnProjectKeys, [&](std::string_view key) { return Has(document, key); }))
    return false;
  if (!Has(document, "name") && !Has(document, "runtime")) return false;
  return (Has(document, "specVersion") && !Has(document, "bomFormat")) || Has(document, "created") ||
         Has(document, "deployer") || (Has(document, "name") && document["runtime"].is_string());
}

bool IsSurelyFuncYaml(const Value& document, const Source& source) {
  const auto is_known = [](const Member& member) { return SpecShape().Find(member.key) != nullptr; };
  return IsFuncYaml(document) && (IsNamedFuncYaml(source) || Has(document, "specVersion") ||
                                  std::ranges::all_of(document.members(), is_known));
}

std::optional<std::string> DescribeForeignFuncYaml(const Value& document, const Source& source) {
  if (Has(document, "apiVersion") || Has(document, "kind")) return std::nullopt;
  if (!IsNamedFuncYaml(source) && !(Has(document, "name") && Has(document, "runtime"))) return std::nullopt;
  for (const std::string_view key : kFnProjectKeys) {
    if (!Has(document, key)) continue;
    return fmt::format(
        "this is a func.yaml of the Fn Project or OCI Functions (it has {}), not of Knative Functions",
        Quote(key));
  }
  if (!IsNamedFuncYaml(source)) return std::nullopt;
  return "this is not a func.yaml of Knative Functions, which has a name and a runtime; it may be another "
         "product's";
}

Value FunctionFromFuncYaml(Value document, const Source& source) {
  DropObsoleteKeys(document);
  QuoteScalars(document, SpecShape(), source);

  Value metadata = Object();
  if (document["name"].is_string()) metadata.Set("name", document["name"]);
  const Value& ns =
      document["namespace"].string().empty() ? document["deploy"]["namespace"] : document["namespace"];
  if (!ns.string().empty()) metadata.Set("namespace", ns);

  Value function = Object{{"apiVersion", FunctionApiVersion()},
                          {"kind", Info(Kind::kFunction).name},
                          {"metadata", std::move(metadata)}};
  function.set_position(document.position());
  function.Set("spec", std::move(document));
  return function;
}

}  // namespace scalegate::lint
