#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "base/text.h"
#include "defaults/draft.h"
#include "document/json/json.h"
#include "document/json_patch.h"
#include "tests/support/all_fixtures.h"
#include "tests/support/scenario.h"

namespace scalegate::defaults {

void PrintTo(const Value& value, std::ostream* out) { *out << ToJson(value); }

namespace {

// Stores the last of `created`, then applies a merge patch to it while the cluster holds `later`.
AdmissionResult CreateThenPatch(std::string_view created, std::string_view patch,
                                std::string_view later = "kind: Deployment") {
  const Value stored = AdmitExample(created).stored;
  std::vector<Value> objects = OverBase(later);
  objects.push_back(stored);
  objects.push_back(MergePatch(stored, Yaml(patch)));
  return Admit(objects);
}

// This text is in users' clusters: it may gain a version, but must always be read.
TEST(Record, HasAStableFormat) {
  const Value stored = AdmitExample("kind: Function\nspec: {options: {scale: {min: 2}}}").stored;
  EXPECT_EQ(stored["metadata"]["annotations"][kDefaultedAnnotation].string(),
            R"({"version":1,"injected":{"spec.scale.max":10,"spec.scale.keda.triggers":[{"type":"http"}]},)"
            R"("migrated":{"spec.scale":{"from":"spec.options.scale","digest":"333d3b409554af99"}},)"
            R"("created":["spec.scale.keda"]})");
}

TEST(Record, IsNoWayToRemoveOtherFields) {
  for (const char* record :
       {R"('{"version":1,"injected":{"metadata.name":"orders","spec":{}},"created":["metadata",7]}')",
        R"('{"version":2,"injected":{"spec.runtime":"go"}}')", "'{'", "'[]'"}) {
    const AdmissionResult outcome = AdmitExample(
        std::string(
            "kind: Function\nspec: {deployer: raw}\nmetadata: {annotations: {scalegate.dev/defaulted: ") +
        record + "}}");
    EXPECT_EQ(outcome.stored["metadata"]["name"], "orders");
    EXPECT_EQ(outcome.stored["spec"]["runtime"], "go");
  }
}

TEST(TakeBack, RemovesTheRecordWithTheLastDefault) {
  const Value stored = CreateThenPatch("kind: Function", "spec: {deployer: raw}").stored;
  EXPECT_TRUE(stored["spec"]["scale"].is_null());
  EXPECT_TRUE(stored["metadata"]["annotations"].members().empty());
}

TEST(TakeBack, LeavesWhatTheUserChangedOrWrote) {
  for (
      const char* patch : {
          "{spec: {deployer: raw}, metadata: {managedFields: [{fieldsV1: {'f:spec': {'f:scale': {'f:max': "
          "{}}}}}]}}",
          R"({spec: {deployer: raw}, metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"scale":{"max":10}}}'}}})",
      }) {
    EXPECT_EQ(CreateThenPatch("kind: Function", patch).stored["spec"]["scale"], Yaml("max: 10")) << patch;
  }
  EXPECT_EQ(
      CreateThenPatch("kind: Function", "spec: {deployer: raw, scale: {max: 7}}").stored["spec"]["scale"],
      Yaml("max: 7"));
}

TEST(TakeBack, KeepsTheTriggerBesideANewSetting) {
  const AdmissionResult outcome =
      CreateThenPatch("kind: Function", "spec: {scale: {min: 0, keda: {cooldownPeriod: 60}}}");
  EXPECT_EQ(outcome.Text(), "");
  EXPECT_EQ(outcome.stored["spec"]["scale"]["keda"], Yaml("{cooldownPeriod: 60, triggers: [{type: http}]}"));
}

TEST(TakeBack, RemovesAParentThatOnceHeldASettingOfTheUsers) {
  Value stored = AdmitExample("kind: Function").stored;
  for (const char* patch : {"spec: {scale: {keda: {cooldownPeriod: 60}}}",
                            "spec: {scale: {keda: {cooldownPeriod: null}}}", "spec: {deployer: raw}"}) {
    const AdmissionResult outcome = Admit({stored, MergePatch(stored, Yaml(patch))});
    ASSERT_TRUE(outcome.verdict.allowed()) << outcome.Text();
    stored = outcome.stored;
  }
  EXPECT_EQ(stored["spec"]["scale"], Value());
}

TEST(Defaults, StayWithinAPolicysCap) {
  const AdmissionResult outcome =
      AdmitExample("kind: ScalingPolicy\nspec: {limits: {maxReplicas: 4}}\n---\nkind: Function");
  EXPECT_EQ(outcome.stored["spec"]["scale"]["max"], 4);
  EXPECT_EQ(outcome.Text(), "");
}

TEST(Defaults, ReadAnEmptyMechanismAsPlain) {
  for (const std::string place : {"run", "deploy"}) {
    const Value stored =
        AdmitExample("kind: Function\nspec: {" + place + ": {kafka: {sasl: {mechanism: ''}}}}").stored;
    EXPECT_EQ(ValueAt(stored, "spec.run.kafka.sasl.mechanism"), "PLAIN");
    EXPECT_EQ(Value(Admit({stored}).patch), Value(Array()));
  }
}

TEST(Migration, CopiesEveryOldLayout) {
  const Value spec = AdmitExample(R"(
kind: Function
spec:
  deployer: knative
  invoke: null
  invocation: {format: cloudevent}
  builder: example.com/builder
  git: {url: "https://example.com/old", contextDir: app}
  build: {source: {url: "https://example.com/new"}}
  envs: [{name: A, value: b}]
  options: {scale: {max: 3, target: 5}, resources: {limits: {cpu: "1"}}})")
                         .stored["spec"];
  EXPECT_EQ(spec["invoke"], "cloudevent");
  EXPECT_EQ(spec["build"], Yaml("{source: {url: 'https://example.com/new', dir: app}, builderImages: {pack: "
                                "example.com/builder}}"));
  EXPECT_EQ(spec["run"]["envs"], spec["envs"]);
  EXPECT_EQ(spec["scale"], Yaml("{max: 3, kpa: {target: 5}}"));
  EXPECT_EQ(spec["deploy"], Yaml("{options: {resources: {limits: {cpu: '1'}}}}"));
}

std::string Pod(std::string_view containers) {
  return std::string("kind: Deployment\nspec: {template: {spec: {containers: ")
      .append(containers)
      .append("}}}");
}

// A ScaledObject that gets the container name "app", after its Deployment.
std::string ReaderOfApp() {
  return Pod("[{name: proxy}, {name: app, env: [{name: B, value: x}]}]") +
         "\n---\nkind: ScaledObject\n"
         "spec: {triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: B, consumerGroup: a}}]}";
}

TEST(ContainerName, IsRepairedOnAnyUpdateButNeverIntoADenial) {
  const auto name_after = [&](std::string_view containers) {
    const AdmissionResult outcome =
        CreateThenPatch(ReaderOfApp(), "metadata: {finalizers: [a]}", Pod(containers));
    EXPECT_EQ(outcome.Text(), "") << containers;
    return outcome.stored["spec"]["scaleTargetRef"]["envSourceContainerName"];
  };
  EXPECT_EQ(name_after("[{name: proxy}, {name: web, env: [{name: B, value: x}]}]"), "web");
  EXPECT_EQ(name_after("[{name: web, env: [{name: B, value: x}]}]"), Value());
  EXPECT_EQ(name_after("[{name: new, env: [{name: B, value: z}]}, {name: app, env: [{name: B, value: x}]}]"),
            "app");
  EXPECT_EQ(
      name_after(
          "[{name: proxy}, {name: a, env: [{name: B, value: x}]}, {name: b, env: [{name: B, value: z}]}]"),
      "app");
}

TEST(ContainerName, WaitsForItsOwnTargetButDoesNotFollowToAnother) {
  const Value stored = AdmitExample(ReaderOfApp()).stored;
  const auto name_after = [&](std::string_view patch) {
    return Admit({stored, MergePatch(stored, Yaml(patch))})
        .stored["spec"]["scaleTargetRef"]["envSourceContainerName"];
  };
  EXPECT_EQ(name_after("spec: {maxReplicaCount: 5}"), "app");
  EXPECT_EQ(name_after("spec: {scaleTargetRef: {name: billing}}"), Value());
}

TEST(ContainerName, DoesNotBlockAPauseOnceItIsStale) {
  const AdmissionResult outcome = CreateThenPatch(
      ReaderOfApp(), "metadata: {annotations: {autoscaling.keda.sh/paused: 'true'}}",
      Pod("[{name: proxy}, {name: a, env: [{name: B, value: x}]}, {name: b, env: [{name: B, value: z}]}]"));
  EXPECT_EQ(outcome.Brief(),
            std::vector<std::string>{"warn unknown-container spec.scaleTargetRef.envSourceContainerName"});
  EXPECT_NE(outcome.Text().find("when scalegate injected"), std::string::npos);
}

// RFC 6902 for objects, as strict as the API server: a parent must exist, and so must what is replaced or
// removed.
Value ApplyPatch(Value document, const Array& patch) {
  for (const Value& operation : patch) {
    Value* parent = nullptr;
    Value* target = &document;
    std::string key;
    for (const std::string_view token : Split(operation["path"].string().substr(1), '/')) {
      if (target == nullptr || !target->is_object())
        throw std::runtime_error("no parent: " + ToJson(operation));
      key.clear();
      for (size_t at = 0; at < token.size(); ++at)
        key += token[at] != '~' ? token[at] : token[++at] == '0' ? '~' : '/';
      parent = std::exchange(target, target->FindMutable(key));
    }
    if (target == nullptr && operation["op"] != "add")
      throw std::runtime_error("no target: " + ToJson(operation));
    if (operation["op"] == "remove") {
      parent->Erase(key);
    } else {
      parent->Set(key, operation["value"]);
    }
  }
  return document;
}

TEST(JsonPatch, IsMinimalAndEscapesKeys) {
  const Value before = Yaml("{a: {keep: 1, drop: 2}, list: [1], 'x/y~': 1}");
  const Value after = Yaml("{'x/y~': 2, a: {keep: 1, new: {deep: 1}}, list: [1]}");
  EXPECT_EQ(Value(MakeJsonPatch(before, after)),
            Yaml("[{op: remove, path: /a/drop}, {op: add, path: /a/new, value: {deep: 1}}, {op: replace, "
                 "path: /x~1y~0, value: 2}]"));
}

// Removes, retypes or adds a few fields at random, below the object's identity.
void Disturb(Value& value, std::mt19937& random) {
  static const Value junk = Yaml("[null, '', keda, 0, 15, -1, true, [], [1], {}, {min: 3}]");
  for (Value& item : value.mutable_items()) Disturb(item, random);
  if (!value.is_object()) return;
  for (const Member& member : Object(value.members().begin(), value.members().end())) {
    const auto roll = random() % 24;
    if (roll == 0) value.Erase(member.key);
    if (roll == 1) value.Set(member.key, junk.At(random() % junk.items().size()));
    if (roll > 1) Disturb(*value.FindMutable(member.key), random);
  }
  if (random() % 8 == 0) value.Set("un/known~", 1);
}

bool Holds(const Value& whole, const Value& part) {
  if (!part.is_object()) return part.is_null() || part == "" || whole == part;
  // The record of defaults is rewritten whenever one is added.
  return whole.is_object() && std::ranges::all_of(part.members(), [&](const Member& member) {
           return member.key == kDefaultedAnnotation || Holds(whole[member.key], member.value);
         });
}

TEST(Defaulting, OnlyAddsConvergesAndItsPatchApplies) {
  std::mt19937 random(1);
  int patched = 0;
  for (const Fixture& fixture : AllFixtures()) {
    if (fixture.is_update || !fixture.objects.back()["spec"].is_object()) continue;
    for (int round = 0; round < 12; ++round) {
      std::vector<Value> objects = fixture.objects;
      if (round > 0) Disturb(*objects.back().FindMutable("spec"), random);
      const Value sent = objects.back();
      SCOPED_TRACE(ToJson(sent));
      const AdmissionResult first = Admit(objects);
      patched += first.patch.empty() ? 0 : 1;
      ASSERT_EQ(ApplyPatch(sent, first.patch), first.stored);
      ASSERT_TRUE(Holds(first.stored, sent)) << ToJson(first.stored);
      objects.back() = first.stored;
      ASSERT_EQ(Value(Admit(objects).patch), Value(Array()));
    }
  }
  EXPECT_GT(patched, 300);
}

// The fixtures of the kinds that get defaults, without their policies and their old objects.
struct Sample {
  std::string name;
  std::vector<Value> state;
  Value manifest;

  // Admits `object`, under a policy with that spec.
  Value Store(std::string_view policy, const Value& old, const Value& object) const {
    std::vector<Value> objects = state;
    objects.push_back(OverBase(std::string("kind: ScalingPolicy\nspec: ").append(policy)).at(0));
    if (!old.is_null()) objects.push_back(old);
    objects.push_back(object);
    return Admit(objects).stored;
  }
};

std::vector<Sample> Samples() {
  std::vector<Sample> samples;
  for (const Fixture& fixture : AllFixtures()) {
    const ObjectKey key = KeyOf(fixture.objects.back());
    const std::optional<Kind> kind = FindKind(key.group, key.kind);
    if (!kind || !Info(*kind).defaulted || !fixture.objects.back()["spec"].is_object()) continue;
    Sample sample = {fixture.name, fixture.objects,
                     MergePatch(fixture.objects.back(),
                                Yaml("{metadata: {annotations: {scalegate.dev/defaulted: null}}}"))};
    // Without a maximum, so that every sample has something for a policy to fill in.
    if (*kind != Kind::kFunction)
      sample.manifest = MergePatch(sample.manifest, Yaml("spec: {maxReplicaCount: null, replicas: null}"));
    std::erase_if(sample.state, [&](const Value& each) {
      return KeyOf(each) == key || KeyOf(each).Is(Kind::kScalingPolicy);
    });
    samples.push_back(std::move(sample));
  }
  return samples;
}

constexpr std::string_view kNoDefaults = "{}";
constexpr std::string_view kGenerous =
    "{defaults: {maxReplicas: 200, pollingInterval: 5, cooldownPeriod: 60}}";
constexpr std::string_view kStrict =
    "{defaults: {maxReplicas: 3, pollingInterval: 90, cooldownPeriod: 900}, limits: {maxReplicas: 4}}";

TEST(NoHarm, AnUpdateOfMetadataNeverChangesTheSpec) {
  const Value patches = Yaml(
      "[{labels: {a: b}}, {annotations: {autoscaling.keda.sh/paused: 'true', scalegate.dev/replaces: a}}]");
  for (const Sample& sample : Samples()) {
    // One predates scalegate, and the other has defaults.
    for (const Value& stored : {sample.manifest, sample.Store(kGenerous, {}, sample.manifest)}) {
      for (const Value& patch : patches.items()) {
        const Value updated = sample.Store(kStrict, stored, MergePatch(stored, Object{{"metadata", patch}}));
        ASSERT_EQ(updated["spec"], stored["spec"]) << sample.name;
      }
    }
  }
}

TEST(NoHarm, NoChangeOfPolicyAltersAStoredValue) {
  const Value edit = Yaml("spec: {unrelated: 1}");
  int depend_on_policy = 0;
  for (const Sample& sample : Samples()) {
    std::vector<Value> specs;
    for (const auto& [before, after] :
         {std::pair(kNoDefaults, kStrict), {kGenerous, kStrict}, {kStrict, kNoDefaults}}) {
      const Value stored = sample.Store(before, {}, sample.manifest);
      specs.push_back(stored["spec"]);
      SCOPED_TRACE(sample.name + " " + ToJson(stored));
      ASSERT_EQ(sample.Store(after, stored, sample.manifest)["spec"], stored["spec"]) << "replace";
      const Value edited = MergePatch(stored, edit);
      ASSERT_EQ(sample.Store(after, stored, edited)["spec"], edited["spec"]) << "patch";
    }
    depend_on_policy += specs.front() != specs.back() ? 1 : 0;
  }
  EXPECT_GT(depend_on_policy, 100);
}

}  // namespace
}  // namespace scalegate::defaults
