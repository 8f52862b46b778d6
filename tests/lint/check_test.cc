#include <algorithm>
#include <filesystem>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "document/yaml/yaml.h"
#include "tests/cli/run.h"
#include "tests/support/all_fixtures.h"
#include "tests/support/scenario.h"

namespace scalegate::cli {
namespace {

using Lines = std::vector<std::string>;

Lines Brief(const Value& report, bool with_place = false) {
  Lines lines;
  for (const Value& finding : report["findings"].items()) {
    lines.push_back(fmt::format("{} {} {}", finding["severity"].string(), finding["rule"].string(),
                                finding["field"].string()));
    if (with_place)
      lines.back() += fmt::format(" {}:{}", *finding["line"].integer(), *finding["column"].integer());
  }
  for (const Value& error : report["errors"].items()) lines.emplace_back(error["message"].string());
  return lines;
}

std::string AsYaml(const std::vector<Value>& documents) {
  std::string text;
  for (const Value& document : documents) text += "---\n" + ToYaml(document);
  return text;
}

Lines CheckOverBase(std::string_view patch) { return Brief(CheckAsJson(AsYaml(OverBase(patch)))); }

TEST(Check, AgreesWithTheServerOnEveryPlainCreate) {
  int compared = 0;
  for (const Fixture& fixture : AllFixtures()) {
    SCOPED_TRACE(fixture.name);
    if (fixture.is_update || fixture.options.dry_run || fixture.options.keda != KedaVersion()) continue;
    const std::string state = AsYaml({fixture.objects.begin(), fixture.objects.end() - 1});
    // Manifests have no order, so there a replaced scaler never comes back.
    if (state.find(kReplacesAnnotation) != std::string::npos) continue;
    const int64_t first_line = std::ranges::count(state, '\n') + 1;
    const Value report = CheckAsJson(AsYaml(fixture.objects));
    Value last = Object{{"errors", report["errors"]}, {"findings", Array()}};
    for (const Value& finding : report["findings"].items()) {
      if (finding["line"].integer() >= first_line) last.FindMutable("findings")->Append(finding);
    }
    Lines checked = Brief(last);
    Lines offline = Admit(fixture.objects, {.offline = true}).Brief();
    std::erase_if(offline, [](const std::string& line) { return line.starts_with("audit "); });
    // The server also knows what is absent, so it may find more. Only a manifest shows who sets replicas.
    const Lines served = Admit(fixture.objects, {.offline = fixture.options.offline}).Brief();
    for (const std::string& line : checked) {
      if (line.starts_with("warn replicas-pinned ")) continue;
      EXPECT_GT(std::ranges::count(served, line), 0) << line;
    }
    // Only `check` looks for a workload that was meant.
    std::erase(checked, "warn target-missing spec.scaleTargetRef.name");
    EXPECT_EQ(checked, offline);
    ++compared;
  }
  EXPECT_GE(compared, 160);
}

std::string Utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  const auto put = [&](char32_t unit) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(big_endian ? unit & 0xFF : unit >> 8);
  };
  put(0xFEFF);
  while (!text.empty()) {
    const char32_t point = TakeCodePoint(text);
    if (point > 0xFFFF) put(0xD800 + ((point - 0x10000) >> 10));
    put(point > 0xFFFF ? 0xDC00 + (point & 0x3FF) : point);
  }
  return bytes;
}

TEST(Check, HowAFileIsSavedChangesNothing) {
  const std::string text = Replace(Sample("orders.yaml"), "earlist", "earlist\U0001F600");
  const e2e::Output expected = Cli({"check", "-"}, text);
  ASSERT_EQ(expected.status, 1);
  const std::string crlf = Replace(text, "\n", "\r\n");
  for (const std::string& saved :
       {crlf, "\xEF\xBB\xBF" + crlf, Replace(text, "\n", "\r"), Utf16(crlf, false), Utf16(text, true),
        text.substr(0, text.size() - 1), text + "...\n", text + "# caf\xE9\n",
        text + "---\n# Source: empty.yaml\n---\n\n", Replace(text, "---\n", "--- # the scaler\n")}) {
    EXPECT_EQ(Cli({"check", "-"}, saved).out, expected.out) << saved;
  }
}

TEST(Check, SaysWhereAByteIsNotUtf8) {
  EXPECT_HAS(Cli({"check", "-"}, "\n# caf\xE9\n").err, "<stdin>:2: a character is not UTF-8");
  EXPECT_LACKS(Cli({"check", "-"}, "\n# caf\uFFFD\n").err, "UTF-8");
}

TEST(Check, ReadsJsonAndLists) {
  const std::vector<Value> objects = *ParseYaml(Sample("orders.yaml"));
  const Lines expected = Brief(CheckAsJson(Sample("orders.yaml")));
  const Value list = Object{{"apiVersion", "v1"}, {"kind", "List"}, {"items", objects}};
  Value item = objects[1];
  item.Erase("kind");
  item.Erase("apiVersion");
  const Value typed_list =
      Object{{"apiVersion", "keda.sh/v1alpha1"}, {"kind", "ScaledObjectList"}, {"items", Array(1, item)}};
  const std::string stream =
      ToJson(objects[0]) + "\n" + ToJson(objects[0]) + "\n" + ToJson(objects[1]) + "\n";
  for (const std::string& text :
       {ToYaml(list), ToJson(list), Replace(ToIndentedJson(list), "  ", "\t"), ToJson(typed_list), stream,
        ToJson(objects[0]) + "\n---\n" + ToJson(objects[1])}) {
    EXPECT_EQ(Brief(CheckAsJson(text)), expected) << text;
  }
  const Value finding = CheckAsJson(stream)["findings"].At(0);
  EXPECT_EQ(finding["line"].integer(), 3);
  EXPECT_EQ(finding["column"].integer(), ToJson(objects[1]).find("\"maxReplicasCount") + 1);
}

TEST(Check, ReportsWhatTheApiServerWouldRefuseOrPrune) {
  const std::pair<const char*, const char*> kCases[] = {
      {"{kind: ScaledObject, spec: {MaxReplicaCount: 3}}", "deny unknown-field spec.MaxReplicaCount"},
      {"{kind: ScaledObject, spec: {restoreToOriginalReplicaCount: true}}",
       "deny unknown-field spec.restoreToOriginalReplicaCount"},
      {"{kind: ScaledObject, spec: {scaleTargetRef: {cooldownPeriod: 5}}}",
       "deny unknown-field spec.scaleTargetRef.cooldownPeriod"},
      {"{kind: ScaledObject, spec: {fromANewerKeda: 1}}", "warn unknown-field spec.fromANewerKeda"},
      {"{kind: ScaledObject, metadata: {anotations: {}}}", "deny unknown-field metadata.anotations"},
      {"{kind: ScaledObject, metadata: {annotations: {autoscaling.keda.sh/paused: yes}}}",
       "deny wrong-type metadata.annotations[autoscaling.keda.sh/paused]"},
      {"{kind: ScaledObject, spec: {maxReplicaCount: '10'}}", "deny wrong-type spec.maxReplicaCount"},
      {"{kind: ScaledObject, spec: {triggers: {type: cpu}}}", "deny wrong-type spec.triggers"},
      {"{kind: ScaledObject, spec: {triggers: [null]}}", "deny wrong-type spec.triggers[0]"},
      {"{kind: ScaledObject, metadata: {labels: {team: a b}}}", "deny schema-violation metadata.labels.team"},
      {"{kind: TriggerAuthentication, metadata: {name: Orders}}", "deny schema-violation metadata.name"},
      {"{kind: TriggerAuthentication, metadata: {name: null}}", "deny missing-field metadata.name"},
      {"{kind: TriggerAuthentication, spec: {env: [{name: A, paramter: a}]}}",
       "deny unknown-field spec.env[0].paramter"},
      {"{kind: ScaledJob, spec: {failedJobsHistoryLimit: 3000000000}}",
       "deny schema-violation spec.failedJobsHistoryLimit"},
      {"{kind: Function, spec: {scale: {mxa: 3}}}", "deny unknown-field spec.scale.mxa"},
      {"{kind: ScalingPolicy, spec: {limits: {maxReplica: 3}}}", "deny unknown-field spec.limits.maxReplica"},
  };
  for (const auto& [patch, finding] : kCases) EXPECT_EQ(CheckOverBase(patch), Lines{finding}) << patch;
  EXPECT_EQ(CheckOverBase("{kind: HorizontalPodAutoscaler, apiVersion: autoscaling/v1, spec: "
                          "{targetCPUUtilizationPercentage: 50}}"),
            Lines{});
  EXPECT_EQ(AdmitExample("{kind: ScaledObject, spec: {MaxReplicaCount: 3}}").Brief(), Lines{});
  EXPECT_EQ(AdmitExample("{kind: Function, spec: {run: {envs: 3}}}").Brief(),
            Lines{"deny wrong-type spec.run.envs"});
}

TEST(Check, BlamesTheSecondScalerUnlessItTakesOver) {
  const std::string rival = "kind: ScaledObject\nmetadata: {name: rival}\n";
  const Value report = CheckAsJson(AsYaml(OverBase("kind: ScaledObject\n---\n" + rival)));
  EXPECT_EQ(Brief(report), Lines{"deny one-scaler-per-workload spec.scaleTargetRef.name"});
  EXPECT_EQ(report["findings"].At(0)["name"].string(), "rival");
  const std::string third = "---\nkind: ScaledObject\nmetadata: {name: third}";
  EXPECT_EQ(Brief(CheckAsJson(AsYaml(OverBase("kind: ScaledObject\n---\n" + rival + third)))).size(), 2);
  const std::string heir = Replace(rival, "}", ", annotations: {scalegate.dev/replaces: orders}}");
  EXPECT_EQ(Cli({"check", "-"}, AsYaml(OverBase(heir + "---\nkind: ScaledObject"))).status, 0);
}

TEST(Check, EachFileSeesItsOwnVersionOfAWorkload) {
  const e2e::TemporaryFolder folder;
  for (const char* name : {"dev", "prod"}) {
    e2e::WriteText(folder / name + ".yaml",
                   AsYaml(OverBase(Replace(
                       "{kind: ScaledObject, spec: {scaleTargetRef: {envSourceContainerName: NAME}}}\n---\n"
                       "{kind: Deployment, spec: {template: {spec: {containers: [{name: NAME}]}}}}",
                       "NAME", name))));
  }
  EXPECT_EQ(Cli({"check", folder.path()}).out, "Checked 2 objects: no findings.\n");
}

TEST(Check, PointsIntoAFuncYamlOfAnyAge) {
  EXPECT_EQ(Brief(CheckAsJson("name: old\nnamespace: ''\nruntime: go\nimage: ''\nimageDigest: ''\ntrigger: "
                              "http\nbuilder: default\n"
                              "builderMap: {default: quay.io/a/b}\nenvVars: {}\nbuild: local\n")),
            Lines{});
  const Value report =
      CheckAsJson("version: 0.23.0\nname: old\nruntime: go\noptions:\n  scale:\n    min: -1\n");
  const Lines found = Brief(report, true);
  EXPECT_EQ(std::ranges::count_if(found,
                                  [](const std::string& line) {
                                    return line.starts_with("deny") && line.ends_with("scale.min 6:10");
                                  }),
            1)
      << ToJson(report);
  EXPECT_TRUE(Brief(CheckAsJson("runtime: go\nname: 9lives\n"), true).at(0).ends_with("metadata.name 2:7"));
}

TEST(Check, ReadsAFuncYamlsScalarsAsFuncDoes) {
  const e2e::Output output =
      Cli({"default", "-"},
          Sample("hello/func.yaml") + "run:\n  envs: [{name: A, value: 1.10}, {name: B, value: off}]\n");
  EXPECT_EQ(output.status, 0) << output.err;
  EXPECT_EQ(ToJson(Yaml(output.out)["spec"]["run"]["envs"]),
            R"([{"name":"A","value":"1.10"},{"name":"B","value":"off"}])");
}

TEST(Check, SaysWhyAnInputCannotBeRead) {
  const std::pair<std::string, const char*> kCases[] = {
      {"schema_version: 20180708\nname: a\nruntime: go\nentrypoint: ./func\n", "Fn Project"},
      {"replicaCount: 1\n", "neither a manifest nor a func.yaml: it has no apiVersion"},
      {"- a\n", "it is a list"},
      {"apiVersion: keda.sh/v1alpha1\nkind: Scaledobject\n",
       "2:7: error: keda.sh has no kind \"Scaledobject\"; did you mean"},
      {"apiVersion: keda.sh/v1alpha1\nkind: ＳｃａｌｅｄＪｏｂ\n", "only ASCII letters"},
      {"apiVersion: keda.sh/v1alpha1\nkind: HTTPScaledObject\n", "http.keda.sh/v1alpha1"},
      {"{\"kind\": \"List\"\n\"items\": []}", "<stdin>:2:1: error: missing a comma"},
      {Utf16("a: 1", false) + "x", "UTF-16"},
      {Utf16("a: 1", false).substr(2), "save the file as UTF-8"},
  };
  for (const auto& [text, cause] : kCases) {
    const e2e::Output output = Cli({"check", "-"}, text);
    EXPECT_EQ(output.status, 2) << text;
    EXPECT_HAS(output.err, cause);
  }
  EXPECT_EQ(Cli({"check", "-"}, "{apiVersion: fission.io/v1, kind: Function, spec: 3}").status, 0);
}

TEST(Check, WalksFoldersAndGoesOnPastABrokenFile) {
  const e2e::TemporaryFolder folder;
  EXPECT_HAS(Cli({"check", folder.path()}).err, "holds no .yaml");
  for (const char* name : {"deep", ".git"}) std::filesystem::create_directory(folder / name);
  std::filesystem::create_directory_symlink(folder.path(), folder / "loop");
  e2e::WriteText(folder / "a.yaml", "kind: ScaledJob\nb: [\n");
  e2e::WriteText(folder / ".git/x.yaml", "[");
  e2e::WriteText(folder / "values.yaml", "replicaCount: 1\n");
  e2e::WriteText(folder / "func.yaml", "schema_version: 20180708\nname: a\n");
  e2e::WriteText(folder / "deep/hpa.YML", Sample("hpa.yaml"));
  const e2e::Output output = Cli({"check", folder.path(), folder / "deep/hpa.YML", folder / "absent.yaml"});
  EXPECT_EQ(output.status, 2);
  EXPECT_HAS(output.err, "a.yaml:2:4: error: this list lacks");
  EXPECT_HAS(output.err, "absent.yaml: error: cannot be read: No such file");
  EXPECT_HAS(output.err, "Fn Project");
  EXPECT_HAS(output.out, "Checked 1 object: 1 warning; 2 inputs could not be read.");
  EXPECT_EQ(Cli({"check", folder / "values.yaml"}).status, 2);
  EXPECT_EQ(Cli({"check", "--skip-other-files", folder / "values.yaml"}).status, 0);
}

TEST(Check, TakesScalersFromACatalogFile) {
  const e2e::TemporaryFolder folder;
  e2e::WriteText(folder / "catalog.yaml",
                 "scaler: abacus\nparameters:\n  beads: {type: int, required: true}\n");
  const std::string text =
      AsYaml(OverBase("{kind: ScaledObject, spec: {triggers: [{type: abacus, metadata: {beads: '3'}}]}}"));
  EXPECT_EQ(Cli({"check", "--fail-on", "warn", "-"}, text).status, 1);
  EXPECT_EQ(Cli({"check", "--catalog", folder / "catalog.yaml", "-"}, text).out,
            "Checked 1 object: no findings.\n");
  EXPECT_HAS(Cli({"explain", "--catalog", folder / "catalog.yaml", "abacus"}).out, "beads");
}

TEST(Check, FailsOnWarningsOnlyWhenAsked) {
  EXPECT_EQ(Cli({"check", "-"}, Sample("hpa.yaml")).status, 0);
  EXPECT_EQ(Cli({"check", "--fail-on", "warn", "-"}, Sample("hpa.yaml")).status, 1);
}

TEST(Check, ShowsAValueThatItsFindingQuotes) {
  EXPECT_HAS(
      Cli({"check", "-"}, AsYaml(OverBase("{kind: ScaledObject, spec: {triggers: [{type: cpu, metricType: "
                                          "Utilization, metadata: {value: sixty}}]}}")))
          .out,
      "value: sixty");
}

TEST(Check, PrintsFindingsInTheOrderOfTheirLinesAndPointsAtAnIgnoredKey) {
  const std::string text = Replace(Sample("orders.yaml"), "lagThreshold: 50", "colour: red") + "  bogus: 1\n";
  const std::string out = Cli({"check", "-"}, text).out;
  EXPECT_HAS(out, "<stdin>:23:9: warning");
  EXPECT_LT(out.find("<stdin>:23:9:"), out.find("\"bogus\""));
}

TEST(Check, SendsAMisplacedFieldWhereItsValueFits) {
  const Value report = CheckAsJson(AsYaml(OverBase("{kind: ScaledObject, spec: {behavior: {scaleUp: {}}}}")));
  EXPECT_EQ(report["findings"].At(0)["fix"].string(),
            "move it to spec.advanced.horizontalPodAutoscalerConfig");
}

TEST(Check, SpeaksOfAFuncYamlWithoutSpec) {
  const Value report = CheckAsJson(
      "specVersion: 0.38.0\nname: old\nruntime: go\nenvs: [{name: A, value: b}]\nbuild: {envs: []}\n");
  EXPECT_EQ(Brief(report), Lines{"warn legacy-layout spec.envs"});
  EXPECT_EQ(report["findings"].At(0)["fix"].string(), "move it to run.envs");
}

TEST(Check, PassesOverWhatOnlyLooksLikeAManifest) {
  const e2e::TemporaryFolder folder;
  for (const char* name : {"chart/templates", "prod/patches", "node_modules"})
    std::filesystem::create_directories(folder / name);
  e2e::WriteText(folder / "chart/Chart.yaml", "apiVersion: v2\nname: a\n");
  e2e::WriteText(folder / "chart/templates/a.yaml", "{{- if .Values.on }}\nkind: ScaledObject\n");
  e2e::WriteText(folder / "prod/kustomization.yaml",
                 "patches: [{path: patches/a.yaml}]\npatchesStrategicMerge: [b.yaml]\n");
  const std::string patch =
      "{apiVersion: keda.sh/v1alpha1, kind: ScaledObject, metadata: {name: a}, spec: {maxReplicaCount: 3}}";
  for (const char* name : {"prod/patches/a.yaml", "prod/b.yaml"}) e2e::WriteText(folder / name, patch);
  e2e::WriteText(folder / "node_modules/a.yaml", "[");
  e2e::WriteText(folder / "tsconfig.json", "{ // Comment\n\"strict\": true}");
  e2e::WriteText(folder / "lambda.yaml", "name: My_Lambda\nruntime: nodejs\nhandler: index.main\n");
  e2e::WriteText(folder / "allowed.yaml",
                 "{apiVersion: a.io/v1, kind: AllowList, metadata: {name: a}, items: [a]}");
  const e2e::Output output = Cli({"check", folder.path()});
  EXPECT_EQ(output.out, "Checked 0 objects: no findings.\n");
  EXPECT_HAS(output.err, "chart/Chart.yaml: ");
  EXPECT_EQ(Cli({"check", "--skip-other-files", folder / "prod/patches/a.yaml"}).status, 0);
  EXPECT_EQ(Cli({"check", folder / "prod/patches/a.yaml"}).status, 1);
  e2e::WriteText(folder / "cut.json", R"({"kind": "ScaledObject", )");
  EXPECT_EQ(Cli({"check", folder.path()}).status, 2);
}

TEST(Check, SaysWhenStandardInputIsEmptyOrUnreadable) {
  EXPECT_HAS(Cli({"check", "-"}).err, "standard input is empty");
  const e2e::Output output = e2e::Execute({"sh", "-c", "\"$0\" check - < /", e2e::ScalegateBinary()});
  EXPECT_EQ(output.status, 2);
  EXPECT_HAS(output.err, "<stdin>: error: cannot be read: Is a directory");
}

TEST(Check, KeepsAUsersTextFromBecomingSarifMarkup) {
  const std::string text = Replace(Sample("orders.yaml"), "earlist", "'[a](b) {0}'");
  EXPECT_HAS(Cli({"check", "-o", "sarif", "-"}, text).out, R"([a\\](b) {{0}})");
}

TEST(Check, ColoursOnlyWhenAskedAndPassesNoEscapeThrough) {
  const std::string text = Replace(Sample("orders.yaml"), "earlist", "\"\\e[2J\u202e\"");
  EXPECT_LACKS(Cli({"check", "-"}, text).out, "\x1b");
  EXPECT_LACKS(Cli({"check", "-"}, text).out, "\u202e");
  EXPECT_HAS(Cli({"check", "-"}, text, true).out, "\x1b[1;31merror:\x1b[0m");
}

TEST(Check, WritesSarifAndGithubAnnotations) {
  const e2e::TemporaryFolder folder;
  const std::string file = folder / "a, 100%.yaml";
  e2e::WriteText(file, Sample("hpa.yaml"));
  EXPECT_HAS(Cli({"check", "-o", "github", file}).out,
             "/a%2C 100%25.yaml,line=1,col=13,title=unknown-version::");
  const Value run = (*ParseJson(Cli({"check", "-o", "sarif", file}).out))["runs"].At(0);
  const Value& result = run["results"].At(0);
  EXPECT_EQ(result["level"].string(), "warning");
  EXPECT_EQ(run["tool"]["driver"]["rules"].At(*result["ruleIndex"].integer())["id"].string(),
            "unknown-version");
  const Value& place = result["locations"].At(0)["physicalLocation"];
  EXPECT_HAS(place["artifactLocation"]["uri"].string(), "/a%2C%20100%25.yaml");
  EXPECT_EQ(ToJson(place["region"]), R"({"startLine":1,"startColumn":13})");
}

TEST(Check, ObeysAnIgnoreCommentOnlyOutsideScalars) {
  for (const std::string start : {"", "---\n", "---# Orders.\n", "# One.\n---# Two.\n"}) {
    SCOPED_TRACE(start);
    const auto status = [&](const std::string& note) {
      const std::string annotated = "metadata:\n  annotations:\n    note: " + note + "\n";
      const std::string text =
          ToYaml(OverBase("{kind: ScaledObject, spec: {minReplicaCount: 9, maxReplicaCount: 2}}").front());
      return Cli({"check", "-"}, start + Replace(text, "\nmetadata:\n", "\n" + annotated)).status;
    };
    EXPECT_EQ(status("|\n      # scalegate: ignore min-above-max"), 1);
    EXPECT_EQ(status("'a # scalegate: ignore min-above-max #'"), 1);
    EXPECT_EQ(status("|\n      a\n    # scalegate: ignore min-above-max"), 0);
    EXPECT_EQ(status("'a # b' # scalegate: ignore min-above-max"), 0);
  }
}

}  // namespace
}  // namespace scalegate::cli
