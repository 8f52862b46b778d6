// `check` on whole repositories: what it passes over, kustomizations, placeholders and settings.
#include <filesystem>
#include <map>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include "admission/placeholders.h"
#include "document/yaml/yaml.h"
#include "lint/input/folders.h"
#include "tests/cli/run.h"
#include "tests/support/scenario.h"

namespace scalegate::cli {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

// A manifest, merged over the valid one of its kind, with no namespace.
std::string Of(std::string_view kind, std::string_view spec = "{}") {
  return ToYaml(
      OverBase(fmt::format("{{kind: {}, metadata: {{namespace: null}}, spec: {}}}", kind, spec)).front());
}

std::string Scaler(std::string_view spec = "{}") { return Of("ScaledObject", spec); }
std::string Broken() { return Scaler("{minReplicaCount: 9, maxReplicaCount: 2}"); }
std::string OnCpu(std::string_view more = "minReplicaCount: 1") {
  return Scaler(fmt::format(
      "{{{}, triggers: [{{type: cpu, metricType: Utilization, metadata: {{value: '60'}}}}]}}", more));
}
std::string Workload(std::string_view container) {
  return Of("Deployment", fmt::format("{{template: {{spec: {{containers: [{}]}}}}}}", container));
}

// Runs in an empty folder of its own.
class Repository : public testing::Test {
 protected:
  void SetUp() override {
    Scaler();  // Reads base.yaml while it can be found.
    fs::current_path(folder_.path());
  }
  void TearDown() override { fs::current_path(home_); }

  static void Write(const std::map<std::string, std::string>& files) {
    for (const auto& [name, text] : files) {
      fs::create_directories(fs::absolute(name).parent_path());
      e2e::WriteText(name, text);
    }
  }

  // `<file> <severity> <rule>` for each finding, and `<file> error` for each unreadable input.
  Lines Check(Lines words = {"."}, const std::string& input = "") {
    words.insert(words.begin(), {"check", "-o", "json"});
    last_ = Cli(words, input);
    const Result<Value> report = ParseJson(last_.out);
    if (!report) return {last_.err};
    Lines lines;
    for (const Value& each : (*report)["findings"].items())
      lines.push_back(
          fmt::format("{} {} {}", each["file"].string(), each["severity"].string(), each["rule"].string()));
    for (const Value& each : (*report)["errors"].items())
      lines.push_back(fmt::format("{} error", each["file"].string()));
    return lines;
  }

  const fs::path home_ = fs::current_path();
  const e2e::TemporaryFolder folder_;
  e2e::Output last_;
};

TEST_F(Repository, FailsOnlyOnABrokenFileThatNamesAJudgedKind) {
  Write({{"play.yml", "- account: {{ACCOUNT}}\n  a: [\n"},
         {"config.yaml", "apiVersion: v1\nkind: ConfigMap\ndata: {{ .Data }\n"},
         {"web.yaml", "apiVersion: apps/v1\nkind: Deployment\n{{- if .On }}\n"},
         {"fission.yaml", "apiVersion: fission.io/v1\nkind: Function\nspec: [\n"},
         {"stock.json", R"({"kind": "List", "items": [{"kind": "Service"}]})"},
         {"wide.json", std::string("[\0]\0", 4)},
         {"half.yaml", "kind: Service\nmetadata: {}\nspec: {}\n"}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_EQ(last_.err, "");
  fs::create_symlink("absent.yaml", "link.yaml");
  Write({{"a.yaml", "kind: 'ScaledObject'\nspec: [\n"},
         {"b.yaml", Replace(Scaler(), "ScaledObject", "Scaledobject")},
         {"c.yaml", Replace(Scaler(), "apiVersion", "apiversion")},
         {"d.yaml", Replace(Broken(), "kind: ScaledObject", "kind: &kind ScaledObject")}});
  EXPECT_EQ(Check(), (Lines{"d.yaml deny min-above-max", "a.yaml error", "b.yaml error", "c.yaml error"}));
}

TEST_F(Repository, ReadsTheFilesOfACustomTarget) {
  Write({{"scaler.yaml", OnCpu("minReplicaCount: 1, scaleTargetRef: {apiVersion: a.io/v1, kind: Rollout}")},
         {"rollout.yaml",
          Replace(Replace(Workload("{name: app}"), "apps/v1", "a.io/v1"), "Deployment", "Rollout")}});
  EXPECT_EQ(Check(), Lines{"scaler.yaml warn missing-request"});
}

TEST_F(Repository, ScalersConflictOnlyInOneKustomizationAndNamespace) {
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
  for (const char* apart : {"namespace: b", "namePrefix: b-"}) {
    Write({{"b/kustomization.yaml", fmt::format("resources: [scaler.yaml]\n{}", apart)}});
    EXPECT_EQ(Check(), Lines{}) << apart;
  }
  Write({{"b/kustomization.yaml", "{resources: [scaler.yaml], namespace: b}"},
         {"all/kustomization.yaml", "{resources: [../a, ../b], namespace: prod}"}});
  EXPECT_EQ(Check(), conflict);
  EXPECT_HAS(last_.out, R"("namespace": "prod")");
}

TEST_F(Repository, FollowsANamespaceTransformer) {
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

TEST_F(Repository, FixesNoKeyThatAJsonPatchNames) {
  const auto fixed_under = [&](std::string_view path) {
    Write({{"base/kustomization.yaml", "resources: [scaler.yaml]"},
           {"base/scaler.yaml", Scaler("{coolDownPeriod: 60}")},
           {"dev/kustomization.yaml", "resources: [../base]"},
           {"prod/kustomization.yaml",
            fmt::format("resources: [../base]\npatches: [{{target: {{kind: ScaledObject}}, patch: "
                        "'[{{op: replace, path: {}, value: 30}}]'}}]",
                        path)}});
    return Cli({"check", "--diff", "."}).out;
  };
  EXPECT_HAS(fixed_under("/spec/maxReplicaCount"), "+  cooldownPeriod: 60");
  EXPECT_LACKS(fixed_under("/spec/coolDownPeriod"), "+  cooldownPeriod");
}

TEST_F(Repository, FixesNothingByTheWorkloadOfAnotherKustomization) {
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

TEST_F(Repository, WithholdsOnlyWhatAPatchFixes) {
  Write({{"base/kustomization.yaml", "resources: [app.yaml, scaler.yaml]"},
         {"base/app.yaml", Workload("{name: app}")},
         {"base/scaler.yaml", OnCpu()},
         {"sizes/kustomization.yaml", "{kind: Component, patches: [{path: sizes.yaml}]}"},
         {"sizes/sizes.yaml", Workload("{name: app, resources: {requests: {cpu: '${CPU}'}}}")}});
  const auto with = [&](std::string_view change) {
    Write({{"prod/kustomization.yaml", fmt::format("resources: [../base]\n{}", change)}});
    return Check();
  };
  const auto operation = [](std::string_view name, std::string_view path) {
    return fmt::format(
        "patches: [{{target: {{kind: Deployment, name: '{}'}}, patch: '[{{op: add, path: {}, "
        "value: {{requests: {{cpu: 1}}}}}}]'}}]",
        name, path);
  };
  const std::string resources = "/spec/template/spec/containers/0/resources";
  for (const std::string& fix :
       Lines{"components: [../sizes]", operation("ord.*", resources),
             "replacements: [{targets: [{select: {kind: Deployment}}]}]",
             "patches: [{patch: '{kind: ScaledObject, metadata: {name: orders}, $patch: delete}'}]"}) {
    EXPECT_EQ(with(fix), Lines{}) << fix;
    EXPECT_HAS(last_.err, "withheld 1 finding that a patch may fix");
  }
  const Lines denied = {"base/scaler.yaml deny missing-request"};
  EXPECT_EQ(with(operation("other", resources)), denied);
  EXPECT_EQ(with(operation("orders", "/spec/other")), denied);
  Write({{"dev/kustomization.yaml", "resources: [../base]"},
         {"test/kustomization.yaml", "resources: [../base]"}});
  EXPECT_EQ(with("components: [../sizes]"), denied);
  EXPECT_LACKS(last_.err, "withheld");
}

TEST_F(Repository, AnUnlistedFileOrAFragmentDisplacesNothing) {
  Write({{"app.yaml", Of("Deployment")},
         {"scaler.yaml", OnCpu()},
         {"scaler2.yaml",
          "{apiVersion: apps/v1, kind: Deployment, metadata: {name: orders}, spec: {replicas: 2}}"}});
  EXPECT_EQ(Check(), Lines{});
  Write({{"kustomization.yaml", "resources: [app.yaml, scaler.yaml]"},
         {"scaler2.yaml", Workload("{name: app}")}});
  EXPECT_EQ(Check(), Lines{});
}

TEST_F(Repository, EndsOnKustomizationsThatLoopOrMultiply) {
  ASSERT_EQ(mkfifo("pipe.yaml", 0600), 0);
  Write({{"kustomization.yaml", "{resources: [a, pipe.yaml], patches: [{path: pipe.yaml}]}"},
         {"a/kustomization.yaml", "resources: [.., x.yaml]"},
         {"a/x.yaml", Broken()}});
  EXPECT_EQ(Check(), Lines{"a/x.yaml deny min-above-max"});
  for (int level = 0; level < 40; ++level)
    Write({{fmt::format("l{}/kustomization.yaml", level),
            fmt::format("resources: [../l{0}, ../l{0}]", level + 1)}});
  EXPECT_EQ(Check(), Lines{"kustomization.yaml error"});
}

TEST_F(Repository, DoesNotJudgeAPlaceholderOrWhatRestsOnOne) {
  for (const std::string& text :
       {Scaler("{maxReplicaCount: <MAX>, minReplicaCount: 150}"), OnCpu("minReplicaCount: $MIN"),
        Scaler("{idleReplicaCount: 0, minReplicaCount: '${MIN}'}"),
        Scaler("{triggers: [{type: cron, metadata: {timezone: '${TZ}', start: 0 6 * * *, end: 0 9 * * *, "
               "desiredReplicas: $(N)}}]}")}) {
    EXPECT_EQ(Check({"-"}, text), Lines{}) << text;
    EXPECT_HAS(last_.err, "with a placeholder");
  }
  EXPECT_EQ(Check({"-"}, Scaler("{minReplicaCount: '${MIN:=9}', maxReplicaCount: '${MAX:-20}'}")), Lines{});
  for (const char* spec : {"{minReplicaCount: '${MIN:=9}', maxReplicaCount: 2}",
                           "{minReplicaCount: 9, maxReplicaCount: 2, scaleTargetRef: {name: '${APP}'}}"}) {
    EXPECT_EQ(Check({"-"}, Scaler(spec)), Lines{"<stdin> deny min-above-max"}) << spec;
  }
  EXPECT_EQ(Check({"-"}, Scaler("{maxReplicasCount: '${MAX}'}")), Lines{"<stdin> deny unknown-field"});
  EXPECT_HAS(Cli({"default", "-"}, Scaler("{scaleTargetRef: {name: '${APP:=a}'}}")).out, "${APP:=a}");
}

TEST(Placeholder, IsNotAMissingValueOrTheNameOfAGroup) {
  for (const char* text : {"<no value>", "<nil>", "(?P<app>.*)", "(?<app>.*)"})
    EXPECT_FALSE(admission::HasPlaceholder(text)) << text;
  EXPECT_TRUE(admission::HasPlaceholder("(?P<app><APP>)"));
}

TEST(Placeholder, IsNamedAtAdmission) {
  const std::string text =
      AdmitExample(
          "kind: ScaledObject\nspec:\n  triggers: [{type: cron, metadata: "
          "{timezone: '${TZ}', start: 0 6 * * *, end: 0 9 * * *, desiredReplicas: '2'}}]")
          .Text();
  EXPECT_HAS(text, "a placeholder was left unfilled");
  EXPECT_LACKS(text, "did you mean");
}

TEST_F(Repository, LeavesOutTheBaseObjectsOfPolicyTests) {
  Write({{"tests/base.yaml", Broken()},
         {"tests/cap.test.yaml", "a case: {object: {kind: ScaledObject}}"},
         {"app/base.yaml", Broken()}});
  EXPECT_EQ(Check(), Lines{"app/base.yaml deny min-above-max"});
}

TEST_F(Repository, LooksIntoTemplatesAndNamesRemovedVersions) {
  const Value objects = Array(1, Yaml(Broken()));
  Write(
      {{"a.yaml",
        ToYaml(
            Object{{"apiVersion", "template.openshift.io/v1"}, {"kind", "Template"}, {"objects", objects}})},
       {"b.yaml", Replace(Scaler(), "keda.sh", "keda.k8s.io")},
       {"c.yaml", Replace(Of("HorizontalPodAutoscaler", "{scaleTargetRef: {name: c}}"), "/v2", "/v2beta1")}});
  EXPECT_EQ(Check(), (Lines{"a.yaml deny min-above-max", "b.yaml deny schema-violation",
                            "c.yaml warn unknown-version"}));
  EXPECT_HAS(last_.out, "KEDA 1");
  EXPECT_HAS(last_.out, "removed in Kubernetes 1.25");
}

TEST_F(Repository, SaysWhichPolicyLacksItsNamespace) {
  Write({{"scaler.yaml", Scaler()},
         {"policy.yaml",
          Of("ScalingPolicy", "{namespaceSelector: {matchLabels: {tier: a}}, limits: {maxReplicas: 1}}")}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, R"(could not be applied, as Namespace "default" is not)");
  Write({{"ns.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {tier: a}}}"}});
  EXPECT_EQ(Check(), Lines{"scaler.yaml deny max-replicas"});
  EXPECT_EQ(last_.err, "");
}

TEST_F(Repository, NamesPipedInput) {
  Write({{"charts/web/Chart.yaml", "name: shop"}});
  EXPECT_EQ(Check({"--stdin-filename", "a.yaml", "-"}, Broken()), Lines{"a.yaml deny min-above-max"});
  const std::string rendered = "---\n# Source: shop/templates/app.yaml\n" + Workload("{name: app}") +
                               "---\n# Source: shop/templates/scaler.yaml\n" + OnCpu();
  EXPECT_EQ(Check({"-"}, rendered), Lines{"charts/web/templates/scaler.yaml deny missing-request"});
  for (const char* empty : {"", "\n---\n# Source: shop/templates/a.yaml\n"}) {
    EXPECT_EQ(Cli({"check", "-"}, empty).status, 0);
    EXPECT_EQ(Cli({"check", "--fail-on", "warn", "-"}, empty).status, 1);
    Write({{"rendered.yaml", empty}});
    EXPECT_EQ(Cli({"check", "--fail-on", "warn", "rendered.yaml"}).status, 1);
  }
}

TEST_F(Repository, AnIgnoreCommentCoversOneRuleInOneDocument) {
  const std::string other = Scaler("{minReplicaCount: 9, maxReplicaCount: 2, scaleTargetRef: {name: b}}");
  const std::string comment = "# scalegate: ignore wrong-type, min-above-max # Why.\n";
  EXPECT_EQ(Check({"-"}, comment + "---\n" + Broken()), Lines{});
  EXPECT_EQ(Check({"-"}, Broken() + comment + "---\n" + other).size(), 1);
  EXPECT_EQ(Check({"-"}, Broken() + "---\n" + comment + other).size(), 1);
  EXPECT_EQ(Check({"-"}, "# scalegate: ignore min-abov-max\n" + Broken()).size(), 1);
  EXPECT_HAS(last_.err, R"(<stdin>:1: "min-abov-max" is not a rule; did you mean "min-above-max"?)");
}

TEST_F(Repository, FindsSettingsUpwardsAndLetsFlagsWin) {
  Write({{".scalegate.yaml",
          "kedaVersion: 2.17\nexclude: [testdata]\nrules: {min-above-max: warn}\npolicies: [.platform]"},
         {".platform/cap.yaml", Of("ScalingPolicy", "{limits: {maxReplicas: 1}}")},
         {"app/scaler.yaml", Broken()},
         {"app/testdata/a.yaml", "kind: ScaledObject\n["}});
  fs::current_path("app");
  EXPECT_EQ(Check(), (Lines{"scaler.yaml warn min-above-max", "scaler.yaml deny max-replicas"}));
  EXPECT_EQ(Check({".", "--rule", "min-above-max=deny", "--rule=max-replicas=ignore", "--exclude", "other"}),
            (Lines{"scaler.yaml deny min-above-max", "testdata/a.yaml error"}));
  EXPECT_LACKS(Cli({"default", "scaler.yaml"}).out, "ScalingPolicy");
  EXPECT_HAS(Cli({"schema"}).out, "for KEDA 2.17");
  EXPECT_HAS(Cli({"schema", "--keda-version", "2.19"}).out, "for KEDA 2.19");
  Write({{".scalegate.yaml", "kedaVersion: 2.20 # Not 2.2."}});
  EXPECT_HAS(Cli({"schema"}).out, "for KEDA 2.20");
}

TEST_F(Repository, RefusesPathsWithDifferentSettings) {
  Write({{"a/.scalegate.yaml", "kedaVersion: 2.17"}, {"a/a.yaml", Broken()}, {"b/b.yaml", Of("Deployment")}});
  const Lines denied = {"a/a.yaml deny min-above-max"};
  EXPECT_EQ(Check({"b", "a"}), denied);
  Write({{"b/.scalegate.yaml", "kedaVersion: 2.19"}});
  Check({"a", "b"});
  EXPECT_EQ(last_.status, 2);
  EXPECT_HAS(last_.err, "different settings, a/.scalegate.yaml and b/.scalegate.yaml");
  EXPECT_EQ(Check({"--config", "b/.scalegate.yaml", "a", "b"}), denied);
}

TEST_F(Repository, NamesAMistakeInTheSettings) {
  const std::pair<const char*, const char*> kCases[] = {
      {"excludes: [a]", R"(.scalegate.yaml:1:1: "excludes" is not a setting; did you mean "exclude"?)"},
      {"kedaVersion: 3", "2.14"},
      {"rules: {wrong-tyep: warn}", R"(did you mean "wrong-type"?)"},
      {"rules: {wrong-type: off}", "must be deny, warn or ignore"},
      {"exclude: {a: b}", "exclude must be a list"},
      {"catalogs: [absent.yaml]", "absent.yaml: cannot be read"},
      {"policies: [absent]", "absent: error: cannot be read"},
  };
  for (const auto& [text, cause] : kCases) {
    Write({{".scalegate.yaml", text}});
    const e2e::Output output = Cli({"check", "-"}, Scaler());
    EXPECT_EQ(output.status, 2) << text;
    EXPECT_HAS(output.err, cause);
  }
}

TEST(Excludes, MatchAsInGitignore) {
  const auto match = [](const char* pattern, const char* path) {
    return lint::Excludes{"/r", {pattern}}.Match(path);
  };
  for (const char* pattern :
       {"b", "b/", "/a", "./a/b", "a/**", "**/c.yaml", "*.yaml", "a/*/c.y?ml", "a/**/b/*"})
    EXPECT_TRUE(match(pattern, "/r/a/b/c.yaml")) << pattern;
  for (const char* pattern : {"/b", "b/c.yaml", "a/*.yaml", "c", "r"})
    EXPECT_FALSE(match(pattern, "/r/a/b/c.yaml")) << pattern;
}

}  // namespace
}  // namespace scalegate::cli
