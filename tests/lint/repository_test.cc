// `check` on whole repositories: what it passes over, what it weighs together, placeholders and settings.
#include "tests/lint/repository.h"

#include "admission/placeholders.h"
#include "base/wording.h"
#include "lint/input/folders.h"
#include "tests/support/all_fixtures.h"
#include "validation/keda/secret_keys.h"

namespace scalegate::cli {
namespace {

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

TEST_F(Repository, FindsTheSameWhenWhatRulesReadIsInAnotherKustomization) {
  fs::current_path(home_);
  const std::vector<Fixture>& fixtures = AllFixtures();
  fs::current_path(folder_.path());
  Write({{"a/kustomization.yaml", "resources: [judged.yaml]"},
         {"b/kustomization.yaml", "resources: [others.yaml]"}});
  int compared = 0;
  for (const Fixture& fixture : fixtures) {
    std::string judged;
    std::string others;
    for (const Value& object : fixture.objects) {
      const ObjectKey key = KeyOf(object);
      (FindJudgedKind(key.group, key.kind) ? judged : others) += "---\n" + ToYaml(object);
    }
    if (fixture.is_update || others.empty()) continue;
    // A near miss is looked for only among what is deployed together.
    const Lines words = {"--no-render", "--rule=target-missing=ignore", "."};
    Write({{"a/judged.yaml", judged + others}, {"b/others.yaml", ""}});
    const Lines together = Check(words);
    Write({{"a/judged.yaml", judged}, {"b/others.yaml", others}});
    EXPECT_EQ(Check(words), together) << fixture.name;
    ++compared;
  }
  EXPECT_GE(compared, 100);
}

TEST_F(Repository, TakesScalersInSeparatePlainFilesForAlternatives) {
  const std::string hpa = Of("HorizontalPodAutoscaler");
  Write({{"1.yaml", hpa}, {"2.yaml", Scaler()}});
  EXPECT_EQ(Check(), Lines{"2.yaml warn one-scaler-per-workload"});
  EXPECT_EQ(Check({"1.yaml", "2.yaml"}), Lines{"2.yaml deny one-scaler-per-workload"});
  Write({{"2.yaml", Scaler() + "---\n" + Replace(Scaler(), "\n  name: orders", "\n  name: more")}});
  EXPECT_EQ(Check(), (Lines{"2.yaml warn one-scaler-per-workload", "2.yaml deny one-scaler-per-workload"}));
  Write({{"2.yaml", Scaler()},
         {"app.yaml", "{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {path: .}}}"}});
  EXPECT_EQ(Check(), Lines{"2.yaml deny one-scaler-per-workload"});
}

TEST_F(Repository, NamesEachScalerThatItCannotCheck) {
  const Lines hidden = {"a.yaml.j2", "b.tf",       "config.yaml",        "envsubst.yaml", "jinja.yml",
                        "task.yml",  "token.yaml", "values.yaml.gotmpl", "ytt.yaml"};
  Write({{"a.yaml.j2", Broken()},
         {"b.tf", "resource \"kubernetes_horizontal_pod_autoscaler_v2\" \"a\" { scale_target_ref {} }"},
         {"envsubst.yaml", Scaler() + "${MORE}\n  a: b\n"},
         {"jinja.yml", "{% if on %}\n---\n" + Broken()},
         {"task.yml", ToYaml(Array(1, Object{{"definition", Yaml(Of("HorizontalPodAutoscaler"))}}))},
         {"ytt.yaml", Scaler() + "  pollingInterval: #@ data.values.interval\n"},
         {"quoted.yaml", Scaler("{maxReplicaCount: '{{ most }}'}")},
         {"token.yaml", Scaler() + "  pollingInterval: #{INTERVAL}#\n"},
         {"values.yaml.gotmpl", "triggers:\n- type: cpu\n  metadata: {}"},
         {"config.yaml",
          "apiVersion: v1\nkind: ConfigMap\ndata:\n  values: |\n    triggers:\n    - type: cpu\n      "
          "metadata: {}"},
         {"README.md", Broken()},
         {"other.tmpl", Of("Deployment")}});
  EXPECT_EQ(Check({"--fail-on", "warn", "."}), Lines{});
  EXPECT_EQ(last_.status, 0);
  EXPECT_HAS(last_.err, "the scalers in " + JoinList(hidden, "and") + ";");
  EXPECT_HAS(last_.err, "1 value with a placeholder, in quoted.yaml");
  EXPECT_EQ(Check({"jinja.yml"}).back(), "jinja.yml error");
  Write({{"jinja.yml", Scaler("{maxReplicaCount: '${MAX}'}") + " broken: [\n"}});
  EXPECT_EQ(Check(), Lines{"jinja.yml error"});
}

TEST_F(Repository, TakesTheKedaReleaseFromItsPin) {
  Write({{"scaler.yaml",
          Scaler(
              "{minReplicaCount: 1, triggers: [{type: cpu, metadata: {type: Utilization, value: '60'}}]}")}});
  const Lines denied = {"scaler.yaml deny trigger-key-removed"};
  const Lines warned = {"scaler.yaml warn breaks-on-upgrade"};
  const std::string flux =
      "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, spec: {chart: {spec: {chart: keda, "
      "version: V}}}}";
  const std::map<std::string, std::string> pins = {
      {"Chart.yaml", "{apiVersion: v2, name: a, dependencies: [{name: keda, version: V}]}"},
      {"flux.yaml", flux},
      {"oci.yaml",
       "{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, spec: {url: 'oci://a/keda', ref: "
       "{tag: V}}}"},
      {"argo.yaml",
       "{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {sources: [{chart: keda, targetRevision: "
       "V}]}}"},
      {"kustomization.yaml", "helmCharts: [{name: keda, version: V}]"}};
  for (const auto& [name, text] : pins) {
    Write({{"keda/" + name, Replace(text, " V}", " 2.16.1}")}});
    EXPECT_EQ(Check(), warned) << name;
    EXPECT_HAS(last_.err, "checking for KEDA 2.16, which keda/" + name);
    fs::remove_all("keda");
  }
  for (const char* version : {" 2.20}", " '>=2.16.0'}", " ^2.16.0}", " 2.x}"}) {
    Write({{"keda.yaml", Replace(flux, " V}", version)}});
    EXPECT_EQ(Check(), denied) << version;
  }
  Write({{"keda.yaml", Replace(flux, " V}", " 2.16.x}")}});
  EXPECT_EQ(Check({"--keda-version", "2.20", "."}), denied);
  Write({{"newer.yaml", Replace(flux, " V}", " ~2.19.0}")}});
  Check();
  EXPECT_EQ(last_.status, 0);
  EXPECT_HAS(last_.err, "2.16 in keda.yaml and 2.19 in newer.yaml");
  Write({{".scalegate.yaml", "kedaVersion: 2.20"}});
  EXPECT_EQ(Check(), denied);
}

TEST_F(Repository, LeavesReplicasToArgoCdWhereItRespectsTheDifference) {
  const std::string app = Of("Deployment", "{replicas: 2}") + "---\n" + Scaler();
  Write({{"a/app.yaml", app}, {"b/app.yaml", app}});
  const auto with = [&](std::string_view option, std::string_view name) {
    Write({{"argo.yaml",
            fmt::format("{{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {{source: {{path: a}}, "
                        "syncPolicy: {{syncOptions: [{}]}}, ignoreDifferences: [{{group: apps, kind: "
                        "Deployment, name: '{}', jsonPointers: [/spec/replicas]}}]}}}}",
                        option, name)}});
    return Check();
  };
  const Lines both = {"a/app.yaml warn replicas-pinned", "b/app.yaml warn replicas-pinned"};
  EXPECT_EQ(with("RespectIgnoreDifferences=true", ""), Lines{both[1]});
  EXPECT_EQ(with("RespectIgnoreDifferences=true", "other"), both);
  EXPECT_EQ(with("", ""), both);
  const std::string text = Cli({"check", "."}).out;
  EXPECT_EQ(text.find("[replicas-pinned]"), text.rfind("[replicas-pinned]"));
  EXPECT_HAS(text, "1 more like it: b/app.yaml:");
  EXPECT_HAS(text, "2 warnings");
}

TEST_F(Repository, WarnsOfAMissingTargetOnlyIfAWorkloadWasPlainlyMeant) {
  const auto target = [&](std::string_view reference) {
    Write({{"app.yaml", Of("Deployment")},
           {"scaler.yaml", Scaler(fmt::format("{{scaleTargetRef: {}}}", reference))}});
    return Check();
  };
  const Lines warned = {"scaler.yaml warn target-missing"};
  EXPECT_EQ(target("{name: orders, kind: StatefulSet}"), warned);
  for (const char* other : {"{name: billing}", "{name: orders2}", "{name: '${ORDERS}'}"})
    EXPECT_EQ(target(other), Lines{}) << other;
  EXPECT_EQ(target("{name: oders}"), warned);
  EXPECT_HAS(last_.out, R"(did you mean \"orders\"?)");
  Write({{"own.yaml", Of("HorizontalPodAutoscaler")}});
  EXPECT_EQ(Check(), Lines{});
}

TEST_F(Repository, WarnsOfAKeyThatASecretLacks) {
  const Rule& rule = *validation::kSecretKeyRules.rules.front();
  const auto with = [&](std::string_view example) {
    const std::vector<Value> objects = OverBase(example);
    Write({{"secret.yaml", ToYaml(objects[0])}, {"auth.yaml", ToYaml(objects[1])}});
    return Check();
  };
  EXPECT_EQ(with(rule.good), Lines{});
  EXPECT_EQ(with(Replace(std::string(rule.bad), "{password: example}", "{}")), Lines{});
  EXPECT_EQ(with(Replace(std::string(rule.bad), "namespace: shop", "namespace: other")), Lines{});
  EXPECT_EQ(with(rule.bad), Lines{"auth.yaml warn secret-key-missing"});
  EXPECT_HAS(last_.out, R"(did you mean \"password\"?)");
  EXPECT_LACKS(Cli({"check", "."}).out, ": example");
}

TEST_F(Repository, IgnoresAnEmptyUnknownKeyOfAFuncYamlAtAnyDepth) {
  Write({{"func.yaml",
          "{specVersion: 0.36.0, name: a, runtime: go, build: {git: {contextdir: null}}, "
          "run: {envs: [{name: A, value: b, old: ''}]}}"}});
  EXPECT_EQ(Check(), Lines{});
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

TEST_F(Repository, LeavesOutPolicyTestsAndTheirBaseObjects) {
  Write({{"tests/base.yaml", Broken()},
         {"tests/cap.test.yaml", R"(a case:
  object:
    kind: ScaledObject
    spec:
      triggers: [{type: cron, metadata: {timezone: Europe/Pariss}}])"},
         {"app/values.test.yaml", "image: {tag: test}"},
         {"app/base.yaml", Broken()}});
  EXPECT_EQ(Check(), Lines{"app/base.yaml deny min-above-max"});
  EXPECT_EQ(last_.err, "");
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
  EXPECT_EQ(Check({"--stdin-filename", "a.yaml", "-"}, Broken()), Lines{"a.yaml deny min-above-max"});
  const std::string rendered = "---\n# Source: shop/templates/app.yaml\n" + Workload("{name: app}") +
                               "---\n# Source: shop/templates/scaler.yaml\n" + OnCpu();
  EXPECT_EQ(Check({"-"}, rendered), Lines{"shop/templates/scaler.yaml deny missing-request"});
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
      {"render: never", "render must be true or false"},
      {"helmValues: [a.yaml]", "helmValues must map"},
      {"helmValues: {absent: [a.yaml]}", "absent: error: helmValues names this"},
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
