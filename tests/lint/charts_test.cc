// `check` on Helm charts, with the real helm and without one.
#include "tests/lint/repository.h"

namespace scalegate::cli {
namespace {

constexpr std::string_view kTemplate =
    R"({{- if and .Values.keda.enabled (.Capabilities.APIVersions.Has "keda.sh/v1alpha1") }}
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ .Release.Name }}
spec:
  scaleTargetRef:
    name: {{ .Release.Name }}
  {{- if .Values.keda.idle }}
  minReplicaCount: 0
  {{- else }}
  minReplicaCount: {{ .Values.keda.min }}
  {{- end }}
  maxReplicaCount: 5
  triggers:
    {{- toYaml .Values.keda.triggers | nindent 4 }}
{{- end }}
)";

constexpr std::string_view kValues = R"(keda:
  enabled: true
  min: 1
  triggers:
    - type: cpu
      metricType: Utilization
      metadata:
        value: "60"
)";

constexpr std::string_view kTooMany = "keda:\n  min: 9\n";
constexpr std::string_view kDenied = "shop/templates/scaler.yaml deny min-above-max";

class Charts : public Repository {
 protected:
  static void WriteChart(const std::string& folder = "shop", std::string_view values = kValues) {
    Write({{folder + "/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}"},
           {folder + "/values.yaml", std::string(values)},
           {folder + "/templates/scaler.yaml", std::string(kTemplate)}});
  }
};

TEST_F(Charts, ReportAFaultAtTheTemplateAndAtTheValueThatCausesIt) {
  WriteChart();
  EXPECT_EQ(Cli({"check", "."}).out,
            "Rendered 1 chart with 1 set of values.\nChecked 1 object: no findings.\n");
  Write({{"shop/values-prod.yaml", std::string(kTooMany)},
         {"shop/dev.yaml", "keda: {min: 2}"},
         {"shop/ci/a.yaml", Replace(std::string(kValues), "\"60\"", "lots")},
         {"shop/skaffold.yaml", "{build: {}, keda: {min: 9}, deploy: {}}"}});
  Check();
  EXPECT_EQ(Origins(),
            (Lines{"shop/templates/scaler.yaml:15 in [shop/ci/a.yaml] from shop/ci/a.yaml:8",
                   "shop/templates/scaler.yaml:12 in [shop/values-prod.yaml] from shop/values-prod.yaml:2"}));
  EXPECT_EQ(last_.status, 1);
  EXPECT_EQ(last_.err, "");
  EXPECT_HAS(Cli({"check", "."}).out, "minReplicaCount: {{ .Values.keda.min }}");
}

TEST_F(Charts, ReportAFaultOfTheDefaultsOnceAndFixNothing) {
  WriteChart();
  const std::string misspelt = Replace(std::string(kTemplate), "maxReplicaCount", "maxReplicasCount");
  Write({{"shop/templates/scaler.yaml", misspelt}, {"shop/values-a.yaml", "keda: {min: 2}"}});
  Check({"--fix", "."});
  EXPECT_EQ(Origins(), Lines{"shop/templates/scaler.yaml:14 in [the default values]"});
  EXPECT_EQ(e2e::ReadText("shop/templates/scaler.yaml"), misspelt);
  EXPECT_EQ(Check({"--exclude", "scaler.yaml", "."}), Lines{});
}

TEST_F(Charts, OnlyWarnOfAValueThatTheDefaultsLeaveBlank) {
  WriteChart("shop", Replace(std::string(kValues), "\"60\"", "''"));
  Check();
  EXPECT_EQ(last_.status, 0);
  EXPECT_HAS(last_.out, "unless a value is given at installation");
  Write({{"shop/values-prod.yaml", "keda: {min: 2}"}});
  EXPECT_EQ(Check().size(), 1);
  EXPECT_EQ(last_.status, 0);
  Write(
      {{"app.yaml", "{apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {path: shop}}}"}});
  EXPECT_EQ(Check().size(), 1);
  EXPECT_EQ(last_.status, 1);

  fs::remove("app.yaml");
  fs::remove("shop/values-prod.yaml");
  WriteChart("shop", "keda: {enabled: true, min: 1, triggers: []}");
  const Lines warned = {"shop/templates/scaler.yaml warn no-triggers"};
  EXPECT_EQ(Check(), warned);
  Write({{"shop/templates/scaler.yaml",
          Replace(std::string(kTemplate), "  triggers:", "  {{- if .Values.keda.triggers }}\n  triggers:") +
              "{{- end }}"}});
  EXPECT_EQ(Check(), warned);
}

TEST_F(Charts, OnlyWarnOfANameThatTheMadeUpReleaseMakesTooLong) {
  WriteChart();
  Write(
      {{"shop/Chart.yaml", fmt::format("{{apiVersion: v2, name: {}, version: 1.0.0}}", std::string(40, 'a'))},
       {"shop/templates/scaler.yaml",
        Replace(std::string(kTemplate), "Name }}", "Name }}-{{ .Chart.Name }}")}});
  EXPECT_EQ(Check(), Lines{"shop/templates/scaler.yaml warn name-too-long"});
}

TEST_F(Charts, NameATemplateThatNoValuesSwitchOn) {
  WriteChart("shop", Replace(std::string(kValues), "true", "false"));
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, "no values here switch on shop/templates/scaler.yaml");
  Write({{"shop/ci/on.yaml", "# scalegate: ignore min-above-max\nkeda: {enabled: true, min: 9}"}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_EQ(last_.err, "");
}

TEST_F(Charts, TakeValuesFromFluxArgoCdAndTheSettings) {
  WriteChart();
  Write({{"envs/many.yaml", std::string(kTooMany)}, {"envs/few.yaml", "keda: {min: 2}"}});
  const auto flux = [&](std::string_view files, std::string_view more) {
    Write({{"release.yaml",
            fmt::format(
                "{{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {{name: a}}, spec: "
                "{{chart: {{spec: {{chart: ./shop, valuesFiles: [{}]}}}}, {}}}}}",
                files, more)}});
    return Check();
  };
  const auto argo = [&](std::string_view helm) {
    Write({{"release.yaml",
            fmt::format("apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {{name: a}}\n"
                        "spec:\n  source:\n    path: shop\n    helm:\n      {}",
                        helm)}});
    return Check();
  };
  const Lines denied = {std::string(kDenied)};
  EXPECT_EQ(flux("envs/many.yaml", ""), denied);
  EXPECT_EQ(flux("envs/many.yaml", "values: {keda: {min: 2}}"), Lines{});
  EXPECT_EQ(flux("envs/many.yaml", "valuesFrom: [{name: a}]"),
            Lines{"shop/templates/scaler.yaml warn min-above-max"});
  EXPECT_EQ(argo("valueFiles: [../envs/few.yaml, $values/envs/many.yaml]"), denied);
  EXPECT_EQ(argo("parameters: [{name: keda.min, value: '9'}]"), denied);
  argo("values: |\n        keda:\n          min: 9\n");
  EXPECT_EQ(
      Origins(),
      Lines{R"(shop/templates/scaler.yaml:12 in [Application "a" in release.yaml] from release.yaml:10)"});

  fs::remove("release.yaml");
  Write({{".scalegate.yaml", "helmValues: {shop: [[envs/many.yaml, envs/few.yaml]]}"}});
  EXPECT_EQ(Check(), Lines{});
  Write({{".scalegate.yaml", "helmValues: {shop: [envs/many.yaml, envs/few.yaml]}"}});
  EXPECT_EQ(Check(), denied);
}

TEST_F(Charts, TakeAReleaseAsItsOverlayPatchesIt) {
  WriteChart();
  const std::string release =
      "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {name: a}, spec: ";
  Write({{"base/kustomization.yaml", "resources: [release.yaml]"},
         {"base/release.yaml", release + "{chart: {spec: {chart: shop}}, values: {keda: {min: 7}}}}"},
         {"prod/kustomization.yaml", "{resources: [../base], patches: [{path: patch.yaml}]}"},
         {"prod/patch.yaml", release + "{values: {keda: {min: 9}}}}"}});
  EXPECT_EQ(Check(), Lines{std::string(kDenied)});
  EXPECT_HAS(Origins().at(0), "through prod] from prod/patch.yaml:1");
}

TEST_F(Charts, FollowLocalDependenciesAndAliases) {
  const auto umbrella = [](std::string_view repository) {
    Write({{"all/Chart.yaml", fmt::format("{{apiVersion: v2, name: all, version: 1.0.0, dependencies: ["
                                          "{{name: shop, version: 1.0.0, alias: eu, repository: '{0}'}}, "
                                          "{{name: shop, version: 1.0.0, alias: us, repository: '{0}'}}]}}",
                                          repository)},
           {"all/values.yaml", "eu: {keda: {min: 2}}\nus: {keda: {min: 9}}"}});
  };
  WriteChart("my shop");
  umbrella("file://../my shop");
  for (const char* path : {".", "all"}) {
    Check({path});
    EXPECT_EQ(Origins(),
              Lines{"my shop/templates/scaler.yaml:12 in [the default values] from all/values.yaml:2"});
    EXPECT_EQ(last_.err, "");
  }
  EXPECT_FALSE(fs::exists("all/charts"));

  fs::create_directory("all/charts");
  fs::rename("my shop", "all/charts/a");
  umbrella("");
  Check();
  EXPECT_EQ(Origins(),
            Lines{"all/charts/a/templates/scaler.yaml:12 in [the default values] from all/values.yaml:2"});
  EXPECT_EQ(last_.err, "");
}

TEST_F(Charts, TakeAScalerFromALocalLibrary) {
  WriteChart("shop", Replace(std::string(kValues), "min: 1", "min: 9"));
  const std::string needs =
      "version: 1.0.0, dependencies: [{name: lib, version: 1.0.0, repository: 'file://../lib'}]}";
  Write({{"shop/Chart.yaml", "{apiVersion: v2, name: shop, " + needs},
         {"shop/templates/scaler.yaml", R"({{ include "scaler" . }})"},
         {"lib/Chart.yaml", "{apiVersion: v2, name: lib, type: library, version: 1.0.0}"},
         {"lib/templates/_scaler.tpl", R"({{ define "scaler" }})" + std::string(kTemplate) + "{{ end }}"}});
  EXPECT_EQ(Check(), Lines{std::string(kDenied)});
  EXPECT_EQ(last_.err, "");
  Write({{"shop/Chart.yaml", "{apiVersion: v1, name: shop, version: 1.0.0}"},
         {"shop/requirements.yaml", "{" + needs}});
  EXPECT_EQ(Check(), Lines{std::string(kDenied)});
  Write({{"lib/Chart.yaml", "{apiVersion: v2, name: lib, type: library, " + needs}});
  Check();
  EXPECT_LE(last_.status, 1) << "a library that depends on itself";
}

TEST_F(Charts, ShowNoPasswordOfTheirValues) {
  WriteChart("shop", std::string(kValues) + "db: {password: hunter2, url: hunter3}");
  for (const char* text :
       {R"({{ fail (print "weak " .Values.db.password) }})", R"({{ fail (print "bad " .Values.db.url) }})",
        "{{ range .Values.db.url }}{{ end }}"}) {
    Write({{"shop/templates/a.yaml", text}});
    Check();
    EXPECT_HAS(last_.err, "helm failed: ");
    EXPECT_LACKS(last_.err, "hunter");
  }
  Write({{"app.yaml",
          R"({apiVersion: argoproj.io/v1alpha1, kind: Application, spec: {source: {chart: a, helm: {values:
    "password: hunter2\ntriggers: [{type: cpu, metricType: Utilization, metadata: {value: lots}}]"}}}})"}});
  const std::string out = Cli({"check", "."}).out;
  EXPECT_HAS(out, "[trigger-value]");
  EXPECT_LACKS(out, "hunter2");
}

TEST_F(Charts, KeepTheAuthorsWordsInAFailure) {
  WriteChart("shop", std::string(kValues) + "db: {mode: kafka, pin: 904417}");
  Write({{"shop/templates/a.yaml", R"({{ fail (print "kafka.brokers is missing for " .Values.db.pin) }})"}});
  Check();
  EXPECT_HAS(last_.err, "kafka.brokers is missing for ...");
}

TEST_F(Charts, PassNoNameAsAFlagOrAList) {
  WriteChart("--help");
  Write({{"--help/values,\"%--debug.yaml", std::string(kTooMany)},
         {"--help/Chart.yaml", "{apiVersion: v2, name: --help, version: 1.0.0}"}});
  EXPECT_EQ(Check(), Lines{"--help/templates/scaler.yaml deny min-above-max"});
  EXPECT_EQ(last_.err, "");
}

TEST_F(Charts, ThatDoNotRenderAreANoteAndNoFailure) {
  const auto expect_note = [&](const Lines& words, std::string_view cause) {
    EXPECT_EQ(Check(words), Lines{}) << cause;
    EXPECT_EQ(last_.status, 0);
    EXPECT_HAS(last_.err, "did not render shop/Chart.yaml: ");
    EXPECT_HAS(last_.err, cause);
    EXPECT_HAS(last_.err, "shop/templates/scaler.yaml");
  };
  WriteChart("shop", Replace(std::string(kValues), "min: 1", "min: 9"));
  expect_note({"--no-render", "."}, "switched off");
  Write({{"shop/templates/a.yaml", R"({{ required "give a region" .Values.region }})"}});
  expect_note({"."}, "give a region");
  Write({{"shop/Chart.yaml",
          "{apiVersion: v2, name: shop, version: 1.0.0, dependencies: [{name: db, version: 1.0.0}]}"}});
  expect_note({"."}, "missing in charts/ directory: db");
  SetPath("/absent");
  expect_note({"."}, "helm is not on PATH");
}

TEST_F(Charts, NameWhatIsWrongWithAValuesFile) {
  WriteChart();
  Write({{"shop/values-prod.yaml", "keda:\n\tmin: 9\n"}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_HAS(last_.err, "shop/values-prod.yaml:2:1: a tab");
}

TEST_F(Charts, AreNotRenderedUnlessTheyMayMakeAScaler) {
  Install("helm", ": >ran");
  WriteChart("shop", "replicas: 1");
  Write({{"shop/templates/scaler.yaml", Of("Deployment")}});
  EXPECT_EQ(Check(), Lines{});
  EXPECT_EQ(last_.err, "");
  EXPECT_FALSE(fs::exists("ran"));
}

TEST_F(Charts, ThatAreNotAtHandHaveOnlyTheirTriggersJudged) {
  const auto with = [&](std::string_view triggers) {
    Write({{"values.yaml", fmt::format("app:\n  keda:\n    triggers: [{}]", triggers)}});
    return Check();
  };
  EXPECT_EQ(with("{type: cpu, metricType: Utilization, metadata: {value: lots}}"),
            Lines{"values.yaml warn trigger-value"});
  EXPECT_HAS(last_.out, "app.keda.triggers[0].metadata.value");
  for (const char* quiet :
       {"{type: kafka, metadata: {lagThreshold: 5}, weight: 1}", "{type: redis, metadata: {address: ''}}",
        "{type: cpu, metadata: {value: '{{ .Values.cpu }}'}}"}) {
    EXPECT_EQ(with(quiet), Lines{}) << quiet;
    EXPECT_HAS(last_.err, "checked only the triggers in values.yaml");
  }
  const std::string values = "{triggers: [{type: cpu, metricType: Utilization, metadata: {value: lots}}]}";
  fs::remove("values.yaml");
  for (const std::string& holder :
       Lines{"{helmCharts: [{name: a, valuesInline: V}]}",
             "{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, spec: {values: V}}",
             "{apiVersion: argoproj.io/v1alpha1, kind: ApplicationSet, spec: {template: {spec: {source: "
             "{helm: {values: 'V'}}}}}}"}) {
    Write({{"kustomization.yaml",
            Replace(Replace(holder, " V}", " " + values + "}"), "'V'", "'" + values + "'")}});
    EXPECT_EQ(Check(), Lines{"kustomization.yaml warn trigger-value"}) << holder;
  }
  fs::remove("kustomization.yaml");
  for (const char* foreign : {"{type: cron, schedule: daily}", "{type: webhook, metadata: {a: b}}"}) {
    EXPECT_EQ(with(foreign), Lines{}) << foreign;
    EXPECT_EQ(last_.err, "");
  }
}

}  // namespace
}  // namespace scalegate::cli
