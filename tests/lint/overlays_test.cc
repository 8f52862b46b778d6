// `check` on kustomizations, with the real kustomize and without one.
#include <algorithm>
#include <random>

#include <sys/stat.h>

#include "tests/lint/repository.h"

namespace scalegate::cli {
namespace {

class Overlays : public Repository {
 protected:
  const std::string binary_ = fs::absolute(e2e::ScalegateBinary());
};

constexpr std::string_view kAddRequest =
    "{target: {kind: Deployment}, patch: '- {op: add, path: /spec/template/spec/containers/0/resources, "
    "value: "
    "{requests: {cpu: 1}}}'}";

// Its scaler is denied unless an overlay adds a request.
std::map<std::string, std::string> BaseWithoutRequest() {
  return {{"base/kustomization.yaml", "resources: [app.yaml, scaler.yaml]"},
          {"base/app.yaml", Workload("{name: app}")},
          {"base/scaler.yaml", OnCpu()}};
}

TEST_F(Overlays, ScalersConflictOnlyInOneKustomizationAndNamespace) {
  Write({{"a/kustomization.yaml", "resources: [hpa.yaml]"},
         {"a/hpa.yaml", Of("HorizontalPodAutoscaler")},
         {"a/unused.yaml", Scaler()},
         {"b/kustomization.yaml", "resources: [scaler.yaml]"},
         {"b/scaler.yaml", Scaler()}});
  EXPECT_EQ(Check(), Lines{});
  Write({{"all/kustomization.yaml", "resources: [../a, ../b]"}});
  const Lines conflict = {"b/scaler.yaml deny one-scaler-per-workload"};
  EXPECT_EQ(Check(), conflict);
  EXPECT_EQ(Check({"all"}), conflict);
  Write({{"b/kustomization.yaml", "{resources: [scaler.yaml], namePrefix: b-}"}});
  EXPECT_EQ(Check(), conflict);  // Kustomize does not rename a ScaledObject's target.
  Write({{"b/kustomization.yaml", "{resources: [scaler.yaml], namespace: b}"}});
  EXPECT_EQ(Check(), Lines{});
  Write({{"b/kustomization.yaml", "{resources: [scaler.yaml], namespace: b}"},
         {"all/kustomization.yaml", "{resources: [../a, ../b], namespace: prod}"}});
  EXPECT_EQ(Check(), conflict);
  EXPECT_HAS(last_.out, R"("namespace": "prod")");
}

TEST_F(Overlays, FollowsANamespaceTransformer) {
  const auto with = [&](std::string_view transformer, std::string_view more = "") {
    Write(
        {{"kustomization.yaml", "resources: [hpa.yaml, b]"},
         {"hpa.yaml", Of("HorizontalPodAutoscaler")},
         {"b/kustomization.yaml", fmt::format("resources: [scaler.yaml]\ntransformers: [ns.yaml]\n{}", more)},
         {"b/ns.yaml", fmt::format("apiVersion: builtin\nkind: NamespaceTransformer\n{}", transformer)},
         {"b/scaler.yaml", Scaler()}});
    return Check();
  };
  const Lines conflict = {"b/scaler.yaml deny one-scaler-per-workload"};
  EXPECT_EQ(with("metadata: {name: a, namespace: b}"), Lines{});
  EXPECT_EQ(with("metadata: {name: a, namespace: b}\nunsetOnly: true"), Lines{});
  EXPECT_EQ(with("metadata: {name: a, namespace: default}", "namespace: b"), conflict);
  EXPECT_EQ(with("metadata: {name: a, namespace: b}\nunsetOnly: true", "namespace: default"), conflict);
}

TEST_F(Overlays, FixesNoKeyThatAJsonPatchNames) {
  const auto fixed_under = [&](std::string_view path) {
    Write({{"base/kustomization.yaml", "resources: [scaler.yaml]"},
           {"base/scaler.yaml", Scaler("{coolDownPeriod: 60}")},
           {"dev/kustomization.yaml", "resources: [../base]"},
           {"prod/kustomization.yaml",
            fmt::format("resources: [../base]\npatches: [{{target: {{kind: ScaledObject}}, patch: "
                        "'- {{op: replace, path: {}, value: 30}}'}}]",
                        path)}});
    return Cli({"check", "--diff", "."}).out;
  };
  EXPECT_HAS(fixed_under("/spec/maxReplicaCount"), "+  cooldownPeriod: 60");
  EXPECT_LACKS(fixed_under("/spec/coolDownPeriod"), "+  cooldownPeriod");
}

TEST_F(Overlays, FixesNothingByTheWorkloadOfAnotherKustomization) {
  const auto fixed_with = [&](std::string_view resources) {
    Write({{"a/kustomization.yaml", "resources: [app.yaml]"},
           {"a/app.yaml", Workload("{name: server}")},
           {"b/kustomization.yaml", fmt::format("resources: [{}]", resources)},
           {"b/scaler.yaml", Scaler("{scaleTargetRef: {envSourceContainerName: sever}}")}});
    return Cli({"check", "--diff", "."}).out;
  };
  EXPECT_HAS(fixed_with("scaler.yaml, ../a"), "envSourceContainerName: server");
  EXPECT_LACKS(fixed_with("scaler.yaml"), "envSourceContainerName: server");
}

TEST_F(Overlays, ReportAFaultOnceAndNameWhereItShows) {
  Write(BaseWithoutRequest());
  Write({{"dev/kustomization.yaml", "{resources: [../base], namespace: dev}"},
         {"test/kustomization.yaml", "resources: [../base]"},
         {"prod/kustomization.yaml", "{resources: [../base], transformers: [../sizes]}"},
         {"sizes/kustomization.yaml", "resources: [sizes.yaml]"},
         {"sizes/sizes.yaml",
          Replace(std::string(kAddRequest), "{target",
                  "{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, target")}});
  EXPECT_EQ(Check(), Lines{"base/scaler.yaml deny missing-request"});
  EXPECT_HAS(Origins().at(0), " in [dev] [test]");
  EXPECT_EQ(last_.err, "");
  EXPECT_EQ(Cli({"check", "prod"}).out, "Rendered 1 kustomization.\nChecked 1 object: no findings.\n");
}

TEST_F(Overlays, ReportAFaultInThePatchThatWroteIt) {
  const std::string patch =
      "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata: {name: orders}\nspec:\n  pollingInterval: "
      "often\n";
  Write({{"base/kustomization.yaml", "resources: [scaler.yaml]"},
         {"base/scaler.yaml", Scaler()},
         {"a/kustomization.yaml", "{resources: [../base], namePrefix: a-, patches: [{path: patch.yaml}]}"},
         {"a/patch.yaml", patch},
         {"b/kustomization.yaml", R"(resources: [../base]
patches:
- target: {kind: ScaledObject}
  patch: |
    - op: add
      path: /spec/cooldownPeriod
      value: soon
)"},
         {"c/kustomization.yaml", "{resources: [../base], patches: [{path: patch.yaml}]}"},
         {"c/patch.yaml", "# scalegate: ignore wrong-type\n" + patch}});
  Check();
  EXPECT_EQ(Origins(), (Lines{"a/patch.yaml:5 in [a]", "b/kustomization.yaml:7 in [b]"}));
}

TEST_F(Overlays, ReportAFaultInItsFileAfterAPatchMovesItOrSetsAllAnnotations) {
  const auto overlay = [](std::string_view operation) {
    return fmt::format(
        "{{resources: [../base], patches: [{{target: {{kind: ScaledObject}}, patch: '- {{op: add, {}}}'}}]}}",
        operation);
  };
  Write(
      {{"base/kustomization.yaml", "resources: [scaler.yaml]"},
       {"base/scaler.yaml", Replace(OnCpu(), "60", "lots")},
       {"a/kustomization.yaml", "resources: [../base]"},
       {"b/kustomization.yaml", overlay("path: /metadata/annotations, value: {a: b}")},
       {"c/kustomization.yaml",
        overlay(
            R"(path: /spec/triggers/0, value: {type: memory, metricType: Utilization, metadata: {value: "5"}})")}});
  EXPECT_EQ(Check(), Lines{"base/scaler.yaml deny trigger-value"});
  EXPECT_HAS(Origins().at(0), " in [a] [b] [c]");
}

TEST_F(Overlays, ShowTheFaultyValueOfAnInlinePatchAndNoOther) {
  const auto with = [&](std::string_view patch) {
    Write({{"scaler.yaml", Scaler()},
           {"kustomization.yaml",
            fmt::format("resources: [scaler.yaml]\npatches:\n- target: {{kind: ScaledObject}}\n  patch: {}",
                        patch)}});
    const std::string out = Cli({"check", "."}).out;
    EXPECT_HAS(out, "kustomization.yaml:");
    EXPECT_LACKS(out, "hunter2");
    return out;
  };
  EXPECT_HAS(with("|\n    - op: add\n      path: /spec/cooldownPeriod\n      value: -5"),
             "|       value: -5\n");
  with("|\n    - {op: add, path: /spec/triggers/0, value: {type: none, metadata: {password: hunter2}}}");
  with(
      R"('[{"op":"add","path":"/metadata/labels","value":{"password":"hunter2"}},{"op":"add","path":"/spec/cooldownPeriod","value":-5}]')");
}

TEST_F(Overlays, QuoteNoLiteralOfASecret) {
  Write({{"scaler.yaml", Scaler()},
         {"kustomization.yaml",
          "{resources: [scaler.yaml], secretGenerator: [{name: a, literals: [a=hunter2, b]}]}"}});
  Check();
  EXPECT_HAS(last_.err, "a literal is not");
  EXPECT_LACKS(last_.err, "hunter2");
}

TEST_F(Overlays, WarnOfAPrefixThatLeavesTheTargetBehind) {
  Write({{"base/kustomization.yaml", "resources: [app.yaml, scaler.yaml]"},
         {"base/app.yaml", Of("Deployment")},
         {"base/scaler.yaml", Scaler()},
         {"dev/kustomization.yaml", "resources: [../base]"},
         {"prod/kustomization.yaml", "{resources: [../base], namePrefix: prod-}"}});
  EXPECT_EQ(Check(), Lines{"base/scaler.yaml warn target-missing"});
  EXPECT_HAS(Origins().at(0), " in [prod]");
  Write(
      {{"prod/kustomization.yaml", "{resources: [../base], namePrefix: prod-, configurations: [names.yaml]}"},
       {"prod/names.yaml",
        "nameReference: [{kind: Deployment, fieldSpecs: [{kind: ScaledObject, path: "
        "spec/scaleTargetRef/name}]}]"}});
  EXPECT_EQ(Check(), Lines{});
}

TEST_F(Overlays, GetTheFindingsOfTheirPipedOutput) {
  const auto operation = [](std::string_view path, std::string_view value) {
    return fmt::format(
        "{{target: {{kind: ScaledObject}}, patch: '- {{op: add, path: /spec/{}, value: {}}}'}}", path, value);
  };
  const Lines patches = {std::string(kAddRequest),
                         operation("minReplicaCount", "500"),
                         operation("maxReplicaCount", "900"),
                         operation("triggers/0", "{type: cron, metadata: {}}"),
                         operation("triggers/-", "{type: memory}"),
                         operation("idleReplicaCount", "1")};
  const auto without_files = [](Lines lines) {
    for (std::string& line : lines) line.erase(0, line.find(' '));
    std::ranges::sort(lines);
    return lines;
  };
  Write(BaseWithoutRequest());
  std::mt19937 random(1);
  for (int trial = 0; trial < 5; ++trial) {
    for (const auto& [layer, below] : {std::pair("--a,b", "base"), std::pair("prod?ref=c", "--a,b")}) {
      Write({{fmt::format("{}/kustomization.yaml", layer),
              fmt::format("{{resources: ['../{}'], patches: [{}, {}]}}", below,
                          patches[random() % patches.size()], patches[random() % patches.size()])}});
    }
    const e2e::Output rendered = e2e::Execute({"kubectl", "kustomize", "./prod?ref=c"});
    ASSERT_EQ(rendered.status, 0) << rendered.err;
    const Lines piped = without_files(Check({"-"}, rendered.out));
    EXPECT_EQ(without_files(Check()), piped) << rendered.out;
    EXPECT_EQ(last_.err, "");
  }
}

TEST_F(Overlays, HaveThePatchesAndNamespaceOfFlux) {
  Write(BaseWithoutRequest());
  Write({{"base/dashboard.json", R"({"panels": []})"}});
  const auto with = [&](std::string_view spec) {
    Write({{"clusters/app.yaml",
            fmt::format("{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: "
                        "{{name: app}}, spec: {{path: ./base, {}}}}}",
                        spec)}});
    return Check();
  };
  for (const bool has_kustomization : {true, false}) {
    if (!has_kustomization) fs::remove("base/kustomization.yaml");
    EXPECT_EQ(with(fmt::format("patches: [{}]", kAddRequest)), Lines{});
    EXPECT_EQ(last_.err, "");
    EXPECT_EQ(with("targetNamespace: shop"), Lines{"base/scaler.yaml deny missing-request"});
    EXPECT_HAS(last_.out, R"("namespace": "shop")");
  }
}

TEST_F(Overlays, HaveTheVariablesOfFlux) {
  Write({{"base/kustomization.yaml", "resources: [scaler.yaml]"},
         {"base/scaler.yaml",
          Replace(Scaler("{minReplicaCount: 10, maxReplicaCount: 77}"), "77", "${MAX:=4}")}});
  const auto with = [&](std::string_view post_build, const Lines& words = {"."}) {
    Write({{"clusters/app.yaml",
            fmt::format("{{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: "
                        "{{name: app}}, spec: {{path: ./base, postBuild: {{{}}}}}}}",
                        post_build)}});
    return Check(words);
  };
  const Lines denied = {"base/scaler.yaml deny min-above-max"};
  EXPECT_EQ(with("substitute: {MAX: '40'}"), Lines{});
  EXPECT_EQ(with("substitute: {MAX: '9'}"), denied);
  EXPECT_HAS(last_.out, "maximum of 9");
  EXPECT_EQ(with("substitute: {OTHER: '40'}"), denied);
  EXPECT_EQ(with("substitute: {MAX: 'a: }b'}"), Lines{});
  EXPECT_EQ(with("substituteFrom: [{kind: ConfigMap, name: sizes}]"), Lines{});
  EXPECT_EQ(with("substitute: {MAX: '40'}", {"--no-render", "."}),
            Lines{"base/scaler.yaml warn min-above-max"});
}

TEST_F(Overlays, SeeAVerticalScalerOfAnotherKustomizationButNotOfAnotherEnvironment) {
  const std::string vpa =
      "{apiVersion: autoscaling.k8s.io/v1, kind: VerticalPodAutoscaler, metadata: {name: a}, spec: "
      "{targetRef: {apiVersion: apps/v1, kind: Deployment, name: orders}}}";
  Write(BaseWithoutRequest());
  Write({{"sizing/kustomization.yaml", "resources: [vpa.yaml]"}, {"sizing/vpa.yaml", vpa}});
  Check();
  EXPECT_EQ(last_.status, 0) << last_.out;
  const Lines split = Check();
  EXPECT_EQ(split, Check({"--stdin-filename", "base/scaler.yaml", "-"},
                         vpa + "\n---\n" + Workload("{name: app}") + "---\n" + OnCpu()));
  Write({{"sizing/kustomization.yaml", "resources: [vpa.yaml, ../base]"},
         {"dev/kustomization.yaml", "resources: [../base]"}});
  Check();
  EXPECT_HAS(last_.out, R"("severity": "deny")");
}

TEST_F(Overlays, ApplyOnlyTheirOwnVersionOfAPolicy) {
  for (const int cap : {1, 500}) {
    Write({{fmt::format("{}/kustomization.yaml", cap), "resources: [all.yaml]"},
           {fmt::format("{}/all.yaml", cap),
            Scaler() + "---\n" + Of("ScalingPolicy", fmt::format("{{limits: {{maxReplicas: {}}}}}", cap))}});
  }
  EXPECT_EQ(Check(), Lines{"1/all.yaml deny max-replicas"});
}

TEST_F(Overlays, WithoutARendererAreDeniedOnlyWhatNoPatchCouldChange) {
  Write(BaseWithoutRequest());
  Write({{"base/scaler.yaml", OnCpu("minReplicaCount: 9, maxReplicaCount: 2")}});
  const auto with = [&](std::string_view patch, const Lines& words) {
    Write({{"prod/kustomization.yaml", fmt::format("{{resources: [../base], patches: [{}]}}", patch)}});
    return Check(words);
  };
  const auto expect_fallback = [&](const Lines& words, std::string_view cause) {
    EXPECT_EQ(with("", words),
              (Lines{"base/scaler.yaml deny min-above-max", "base/scaler.yaml deny missing-request"}));
    EXPECT_EQ(with(kAddRequest, words), Lines{"base/scaler.yaml deny min-above-max"});
    EXPECT_EQ(with("{target: {kind: ScaledObject}, patch: '[]'}", words),
              (Lines{"base/scaler.yaml warn min-above-max", "base/scaler.yaml warn missing-request"}));
    EXPECT_HAS(last_.err, "did not render prod");
    EXPECT_HAS(last_.err, cause);
  };
  SetPath("/absent");
  expect_fallback({"."}, "neither kustomize nor kubectl is on PATH");
  Install("kustomize", ": >ran");
  expect_fallback({"--no-render", "."}, "switched off");
  Write({{".scalegate.yaml", "render: false"}});
  expect_fallback({"."}, "switched off");
  EXPECT_FALSE(fs::exists("ran"));
}

TEST_F(Overlays, AreNotRunWithAnythingRemoteOrOutsideTheRepository) {
  Install("kustomize", ": >ran");
  Write({{"secret.txt", "a"},
         {"repo/.git", ""},
         {"repo/scaler.yaml", Broken()},
         {"repo/outer/kustomization.yaml", "resources: [../inner/patch.txt]"},
         {"repo/inner/patch.txt",
          "{apiVersion: builtin, kind: PatchTransformer, target: {kind: Job}, path: 'https://a.invalid/b'}"},
         {"repo/github.com/a/b/kustomization.yaml", "{}"}});
  for (const char* more :
       {"bases: ['https://a.invalid/b']", "bases: [github.com/a/b]", "components: ['git@a.invalid:b']",
        "crds: ['http://a.invalid/b']", "helmCharts: [{name: a}]", "Resources: ['https://a.invalid/b']",
        "ba\u017Fes: ['https://a.invalid/b']", "transformers: [outer]",
        "transformers: ['https://a.invalid/b: c: d']",
        "patches: [{Path: 'https://a.invalid/b', target: {kind: Job}}]",
        "secretGenerator: [{Envs: ['https://a.invalid/b']}]", "openapi: {PATH: 'https://a.invalid/b'}",
        "configMapGenerator: [{files: ['a=https://a.invalid/b']}]",
        "generators: ['{apiVersion: builtin, kind: SecretGenerator, envs: [\"https://a.invalid\"]}']",
        "configMapGenerator: [{files: [../secret.txt]}]"}) {
    Write({{"repo/kustomization.yaml", fmt::format("resources: [scaler.yaml]\n{}", more)}});
    EXPECT_EQ(Check({"repo"}), Lines{"repo/scaler.yaml deny min-above-max"}) << more;
    EXPECT_HAS(last_.err, "did not render repo");
    EXPECT_FALSE(fs::exists("ran")) << more;
  }
}

TEST_F(Overlays, NameAPatchThatCannotBeApplied) {
  const std::string patch =
      "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: orders}, spec: {maxReplicaCount: "
      "3}}";
  Write({{"prod/kustomization.yaml", "{Resources: ['https://a.invalid/b'], patches: [{path: size.yaml}]}"},
         {"prod/size.yaml", patch}});
  Install("kustomize", ": >ran");
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, "prod/kustomization.yaml has a remote base");
  Write({{"prod/kustomization.yaml", "patches: [{path: size.yaml, target: {kind: ScaledObject}}]"},
         {"prod/size.yaml", "spec:\n\ta: b"}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, "prod/size.yaml:2:1: a tab");
  Write({{"prod/kustomization.yaml", "patches: ["}, {"prod/size.yaml", patch}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, "prod/kustomization.yaml:");
  EXPECT_HAS(last_.err, "the scalers in prod/size.yaml");
  Write({{"prod/kustomization.yaml", "# patches: [{path: size.yaml}]"}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_FALSE(fs::exists("ran"));
}

TEST_F(Overlays, MayReadAFileOfAnotherFolderAsUnderFlux) {
  Write({{"prod/kustomization.yaml", "resources: [../scaler.yaml]"}, {"scaler.yaml", Broken()}});
  EXPECT_EQ(Check(), Lines{"scaler.yaml deny min-above-max"});
  EXPECT_EQ(last_.err, "");
}

TEST_F(Overlays, RenderWhatAFailingOneIncludes) {
  Write(BaseWithoutRequest());
  Write({{"prod/kustomization.yaml", fmt::format("{{resources: [../base], patches: [{}]}}", kAddRequest)},
         {"all/kustomization.yaml",
          "{resources: [../prod], patches: [{patch: '{kind: Secret, password: hunter2}'}]}"}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, "did not render all,");
  EXPECT_LACKS(last_.err, "hunter2");
  EXPECT_LACKS(last_.err, "prod");
}

TEST_F(Overlays, StopARendererThatPrintsWithoutEnd) {
  Write({{"kustomization.yaml", "resources: [scaler.yaml]"}, {"scaler.yaml", Broken()}});
  Install("kustomize", fmt::format("PATH='{}' exec yes", path_));
  EXPECT_EQ(Check(), Lines{"scaler.yaml deny min-above-max"});
  EXPECT_HAS(last_.err, "kustomize printed more than 64 MiB");
}

TEST_F(Overlays, LeaveNoTemporaryFileWhenInterrupted) {
  Write({{"kustomization.yaml", "resources: [scaler.yaml]"}, {"scaler.yaml", Scaler()}});
  fs::create_directory(".tmp");
  Install("kustomize", "kill -TERM $PPID");
  const e2e::Output output =
      e2e::Execute({binary_, "check", "."}, "", {"TMPDIR=" + fs::absolute(".tmp").string()});
  EXPECT_NE(output.status, 0);
  EXPECT_EQ(output.out, "");
  EXPECT_TRUE(fs::is_empty(".tmp"));
}

TEST_F(Overlays, EndWhereTheyLoopOrMultiply) {
  ASSERT_EQ(mkfifo("pipe.yaml", 0600), 0);
  Write({{"kustomization.yaml", "resources: [a, pipe.yaml]"},
         {"a/kustomization.yaml", "resources: [.., x.yaml]"},
         {"a/x.yaml", Broken()}});
  EXPECT_EQ(Check(), (Lines{"a/x.yaml deny min-above-max", "a/kustomization.yaml error"}));
  EXPECT_HAS(last_.err, "cycle");

  Install("kustomize", "exit 1");
  for (const auto& [levels, entries] : {std::pair(40, "../{0}, ../{0}"), std::pair(20'000, "../{0}")}) {
    for (int level = 0; level < levels; ++level)
      Write({{fmt::format("chain/{}/kustomization.yaml", level),
              "resources: [" + Replace(entries, "{0}", std::to_string(level + 1)) + "]"}});
    const std::string last = fmt::format("chain/{}/", levels);
    Write({{last + "kustomization.yaml", "resources: [x.yaml]"}, {last + "x.yaml", Broken()}});
    const e2e::Output output = e2e::Execute({binary_, "check", "chain/0"});
    EXPECT_EQ(output.status, 1);
    EXPECT_HAS(output.out, last + "x.yaml:");
    EXPECT_HAS(output.err, "the limit of");
  }
}

TEST_F(Overlays, AreFixedOnlyWhereEachRendersAsBefore) {
  const std::string hpa = Replace(Of("HorizontalPodAutoscaler"), "autoscaling/v2", "autoscaling/v2beta2");
  const auto is_fixed_under = [&](std::string_view target, const char* path) {
    Write({{"base/kustomization.yaml", "resources: [hpa.yaml]"},
           {"base/hpa.yaml", hpa},
           {"prod/kustomization.yaml",
            fmt::format("{{resources: [../base], patches: [{{target: {}, patch: '- {{op: replace, path: "
                        "/spec/maxReplicas, value: 40}}'}}]}}",
                        target)}});
    last_ = Cli({"check", "--fix", path});
    return e2e::ReadText("base/hpa.yaml") != hpa;
  };
  EXPECT_TRUE(is_fixed_under("{name: orders}", "."));
  for (const char* path : {".", "base/hpa.yaml"}) {
    EXPECT_FALSE(is_fixed_under("{version: v2beta2}", path)) << path;
    EXPECT_HAS(last_.err, "did not fix base/hpa.yaml: prod may");
  }
  SetPath("/absent");
  EXPECT_FALSE(is_fixed_under("{name: orders}", "base"));
  EXPECT_TRUE(is_fixed_under("{kind: Deployment}", "base"));
}

TEST_F(Overlays, KeepAMisspeltKeyThatAPatchWouldBringBack) {
  Write({{"base/kustomization.yaml", "resources: [scaler.yaml]"},
         {"base/scaler.yaml", Scaler("{coolDownPeriod: 60}")},
         {"dev/kustomization.yaml", "resources: [../base]"},
         {"prod/kustomization.yaml", "{resources: [../base], patches: [{path: patch.yaml}]}"},
         {"prod/patch.yaml",
          "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: orders}, spec: "
          "{coolDownPeriod: 900}}"}});
  EXPECT_EQ(Cli({"check", "--diff", "."}).out, "");
  Write({{"prod/kustomization.yaml",
          "{resources: [../base], patches: [{path: patch.yaml}, {target: {kind: ScaledObject}, patch: '- "
          "{op: add, path: /metadata/annotations, value: {a: b}}'}]}"}});
  EXPECT_EQ(Cli({"check", "--diff", "."}).out, "");
}

}  // namespace
}  // namespace scalegate::cli
