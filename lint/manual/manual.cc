#include "lint/manual/manual.h"

#include "document/yaml/yaml.h"
#include "resources/subject.h"

namespace scalegate::validation {
std::string_view FunctionCrdText();
std::string_view PolicyCrdText();
}  // namespace scalegate::validation

namespace scalegate::lint {

std::string_view FieldsText();
std::string_view ScalersText();

namespace {

Value ParseEmbedded(std::string_view text) { return std::move(ParseYaml(text)->at(0)); }

// In the form of fields.yaml.
Value DescriptionsOf(const Value& schema) {
  Value node = Object{{"_", schema["description"]}};
  for (const Member& property :
       (schema["items"].is_object() ? schema["items"] : schema)["properties"].members())
    node.Set(property.key, DescriptionsOf(property.value));
  return node;
}

Value LoadFields() {
  Value kinds = ParseEmbedded(FieldsText());
  for (const std::string_view text : {validation::FunctionCrdText(), validation::PolicyCrdText()}) {
    const Value crd = ParseEmbedded(text);
    const Value& root = crd["spec"]["versions"].At(0)["schema"]["openAPIV3Schema"];
    kinds.Set(crd["spec"]["names"]["kind"].string(), DescriptionsOf(root["properties"]["spec"]))
        .Set("_", root["description"]);
  }
  Value roots;
  for (const Member& kind : kinds.members())
    roots.Set(kind.key, Object{{"_", kind.value["_"]}, {"spec", kind.value}});
  return roots;
}

const Value& ScalerEntry(std::string_view type) {
  static const Value kScalers = ParseEmbedded(ScalersText());
  return kScalers[type];
}

Value ExampleObject(Kind kind, Value spec) {
  return Object{{"apiVersion", Info(kind).api_version},
                {"kind", Info(kind).name},
                {"metadata", Object{{"name", "orders"}}},
                {"spec", std::move(spec)}};
}

// Null if the example needs no TriggerAuthentication.
Value AuthenticationSpec(const Value& entry) {
  if (entry["identity"].is_string()) return Object{{"podIdentity", Object{{"provider", entry["identity"]}}}};
  Value keys;
  for (const Value& parameter : entry["auth"].items())
    keys.Append(Object{{"parameter", parameter}, {"name", "orders"}, {"key", parameter}});
  return keys.is_null() ? Value() : Object{{"secretTargetRef", std::move(keys)}};
}

}  // namespace

FieldEntry FieldEntry::Of(Kind kind) {
  static const Value kKinds = LoadFields();
  return FieldEntry(kKinds[Info(kind).name]);
}

std::string_view ScalerSentence(std::string_view type) { return ScalerEntry(type)["counts"].string(); }

std::vector<Value> ScalerExample(std::string_view type, KedaRelease release) {
  const Value& entry = ScalerEntry(type);
  if (entry.is_null()) return {};
  Value trigger = Object{{"type", type}};
  if (entry["metricType"].is_string()) trigger.Set("metricType", entry["metricType"]);
  Value& metadata = trigger.Set("metadata", entry["metadata"]);
  for (const Member& extra : entry["older"].members()) {
    if (extra.key != "until" && release <= *ParseRelease(entry["older"]["until"].string()))
      metadata.Set(extra.key, extra.value);
  }
  std::vector<Value> objects;
  if (Value authentication = AuthenticationSpec(entry); !authentication.is_null()) {
    objects.push_back(ExampleObject(Kind::kTriggerAuthentication, std::move(authentication)));
    trigger.Set("authenticationRef", Object{{"name", "orders"}});
  }
  Value spec = Object{{"scaleTargetRef", Object{{"name", "orders"}}}};
  if (IsResourceTrigger(type)) spec.Set("minReplicaCount", 1);
  spec.Set("maxReplicaCount", 10);
  spec.Set("triggers", Array(1, trigger));
  objects.push_back(ExampleObject(Kind::kScaledObject, std::move(spec)));
  return objects;
}

}  // namespace scalegate::lint
