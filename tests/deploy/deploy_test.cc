// The chart, the rendered manifest and the image, without a cluster.

#include <algorithm>
#include <set>

#include <gtest/gtest.h>
#include <unistd.h>

#include "base/text.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "resources/kinds.h"
#include "tests/e2e/network.h"
#include "tests/e2e/process.h"
#include "validation/keda/status_rules.h"

namespace scalegate::e2e {
namespace {

using testing::IsSubstring;

constexpr const char* kEveryOption = "--values=tests/deploy/every-option.yaml";

Output Template(Arguments arguments) {
  arguments.insert(arguments.begin(),
                   {"helm", "template", "scalegate", "deploy/chart", "--namespace=system"});
  return Execute(arguments);
}

std::vector<Value> Render(const Arguments& arguments) { return *ParseYaml(Must(Template(arguments))); }

Value Find(const std::vector<Value>& documents, std::string_view kind, std::string_view name = "scalegate") {
  for (const Value& document : documents) {
    if (document["kind"].string() == kind && document["metadata"]["name"].string() == name) return document;
  }
  return {};
}

TEST(Chart, PassesLint) {
  for (const char* values : {"--set=warnOnly=false", kEveryOption, "--set=certificates.source=certManager"}) {
    const Output lint = Execute({"helm", "lint", "--strict", "deploy/chart", values});
    EXPECT_EQ(lint.status, 0) << lint.out;
  }
}

TEST(Chart, RefusesBadValuesByName) {
  for (const auto& [value, named] :
       {std::pair{"warnonly=true", "warnonly"},
        {"webhook.failurePolicy=fail", "failurePolicy"},
        {"kedaVersion=2.2", "2.20"},
        {"audit.reports={kyverno.io}", "openreports.io"},
        {"certificates.managed.lifetime=7d", "lifetime"},
        {"certificates.source=secret", "certificates.secret."},
        {"clientVerification.names={a}", "clientVerification.caBundle"},
        {"customWorkloads[0].apiGroup=a,customWorkloads[0].resource=*", "resource"}}) {
    const Output output = Template({"--set", value});
    EXPECT_NE(output.status, 0) << value;
    EXPECT_PRED_FORMAT2(IsSubstring, named, output.err);
  }
}

// The group, version and plural of all that the chart sends to that path.
std::set<std::string> SentTo(std::string_view path, const std::vector<Value>& documents) {
  std::set<std::string> sent;
  for (const Value& document : documents) {
    for (const Value& webhook : document["webhooks"].items()) {
      if (webhook["clientConfig"]["service"]["path"].string() != path) continue;
      for (const Value& rule : webhook["rules"].items()) {
        for (const Value& plural : rule["resources"].items())
          sent.insert(ToJson(Array{rule["apiGroups"].At(0), rule["apiVersions"].At(0), plural}));
      }
    }
  }
  return sent;
}

std::set<std::string> KindsThat(bool KindInfo::*flag) {
  std::set<std::string> kinds;
  for (const KindInfo& kind : AllKinds()) {
    if (kind.*flag) kinds.insert(ToJson(Array{kind.group(), kind.version(), kind.plural}));
  }
  return kinds;
}

TEST(Chart, SendsEachKindWhereTheTableOfKindsSays) {
  const std::vector<Value> documents = Render({});
  EXPECT_EQ(SentTo("/validate", documents), KindsThat(&KindInfo::judged));
  EXPECT_EQ(SentTo("/mutate", documents), KindsThat(&KindInfo::defaulted));
  EXPECT_EQ(SentTo("/impact", documents), KindsThat(&KindInfo::has_impact));
  EXPECT_TRUE(SentTo("/impact", Render({"--set=webhook.impact=false"})).empty());
}

// Kubernetes 1.28 compiles a new expression with the CEL of 1.27, which has neither optionals nor these
// libraries. No API server that old is packaged.
TEST(Chart, MatchConditionsUseOnlyWhatKubernetes128Accepts) {
  size_t conditions = 0;
  for (const Value& document : Render({"--kube-version=1.28.0"})) {
    for (const Value& webhook : document["webhooks"].items()) {
      for (const Value& condition : webhook["matchConditions"].items()) {
        ++conditions;
        for (const char* newer : {".?", "[?", "{?", "optional.", ".orValue(", "quantity(", "sets.",
                                  "cel.bind(", ".format(", "strings.quote("})
          EXPECT_PRED_FORMAT2(testing::IsNotSubstring, newer, ToJson(condition["expression"]));
      }
    }
  }
  EXPECT_GT(conditions, 0U);
}

TEST(Chart, MayWatchExactlyTheKindsThatAreCached) {
  std::set<std::string> permitted;
  const Value role = Find(Render({}), "ClusterRole");
  for (const Value& rule : role["rules"].items()) {
    if (rule["verbs"] != Value(Array{"get", "list", "watch"})) continue;
    for (const Value& plural : rule["resources"].items())
      permitted.insert(ToJson(Array{rule["apiGroups"].At(0), plural}));
  }
  std::set<std::string> cached;
  for (const KindInfo& kind : AllKinds()) {
    if (kind.caching != Caching::kNone) cached.insert(ToJson(Array{kind.group(), kind.plural}));
  }
  EXPECT_EQ(permitted, cached);
}

TEST(Chart, TheAuditMayListWhatItNeedsAndWriteOnlyItsReports) {
  std::set<std::string> listed;
  std::string only_listed;
  const Value role = Find(Render({}), "ClusterRole", "scalegate-audit");
  for (const Value& rule : role["rules"].items()) {
    if (rule["verbs"] == Value(Array{"get", "list"})) {
      for (const Value& plural : rule["resources"].items())
        listed.insert(ToJson(Array{rule["apiGroups"].At(0), plural}));
    } else if (ToJson(rule["verbs"]) == R"(["list"])") {
      only_listed += ToJson(rule["resources"]);
    } else if (ToJson(rule["verbs"]) != R"(["get"])") {
      EXPECT_EQ(ToJson(rule["resourceNames"]), R"(["scalegate"])");
      EXPECT_PRED_FORMAT2(IsSubstring, "reports", ToJson(rule["resources"]));
    }
  }
  std::set<std::string> needed;
  for (const KindInfo& kind : AllKinds()) {
    if (kind.judged || kind.caching != Caching::kNone)
      needed.insert(ToJson(Array{kind.group(), kind.plural}));
  }
  EXPECT_EQ(listed, needed);
  EXPECT_EQ(only_listed, R"(["apiservices"]["events"])");
}

TEST(Chart, AlertsOnEveryRuleForScalersThatHaveStopped) {
  const std::string alerts = ToJson(Find(Render({kEveryOption}), "PrometheusRule", "scalegate"));
  for (const Rule* rule : validation::kStatusRules.rules)
    EXPECT_PRED_FORMAT2(IsSubstring, std::string(rule->id), alerts);
}

TEST(Chart, EachServiceSelectsOnlyItsOwnPods) {
  const std::vector<Value> documents = Render({kEveryOption});
  for (const std::string_view service : {"scalegate", "scalegate-audit"}) {
    const Value selector = Find(documents, "Service", service)["spec"]["selector"];
    for (const std::string_view deployment : {"scalegate", "scalegate-audit"}) {
      const Value labels =
          Find(documents, "Deployment", deployment)["spec"]["template"]["metadata"]["labels"];
      const auto matches = [&](const Member& label) { return labels[label.key] == label.value; };
      EXPECT_EQ(std::ranges::all_of(selector.members(), matches), service == deployment) << service;
    }
  }
}

TEST(Chart, NamesTheRightFlagWhenAnUpgradeLeavesNewValuesOut) {
  for (const char* missing : {"--set=audit=null,dashboard=null", "--set=webhook.trustedNamespaces=null"})
    EXPECT_PRED_FORMAT2(IsSubstring, "--reset-then-reuse-values", Template({missing}).err);
}

TEST(Chart, TheAuditAndItsReportsCanBeSwitchedOff) {
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "scalegate-audit",
                      Must(Template({kEveryOption, "--set=audit.enabled=false"})));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "policyreports",
                      Must(Template({"--set-json=audit.reports=[]"})));
}

TEST(Chart, PrefersOtherZonesBesideTheUsersOwnAffinity) {
  const auto affinity = [](const Arguments& values) {
    return Find(Render(values), "Deployment")["spec"]["template"]["spec"]["affinity"];
  };
  const Value both = affinity({R"(--set-json=affinity={"nodeAffinity":{}})"});
  EXPECT_TRUE(both["nodeAffinity"].is_object());
  EXPECT_PRED_FORMAT2(IsSubstring, "topology.kubernetes.io/zone", ToJson(both["podAntiAffinity"]));
  EXPECT_EQ(ToJson(affinity({R"(--set-json=affinity={"podAntiAffinity":{}})"})), R"({"podAntiAffinity":{}})");
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "matchLabelKeys", ToJson(affinity({"--kube-version=1.30.0"})));
}

TEST(Chart, SuitsAksAndOpenShift) {
  const std::vector<Value> documents = Render({kEveryOption});
  for (const char* kind : {"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"}) {
    EXPECT_EQ(Find(documents, kind)["metadata"]["annotations"],
              Value(Object{{"admissions.enforcer/disabled", "true"}, {"note", "a: b"}}));
  }
  // runAsNonRoot then relies on the image's numeric user, which the test of the image holds.
  for (const char* name : {"scalegate", "scalegate-audit"}) {
    EXPECT_EQ(ToJson(Find(documents, "Deployment", name)["spec"]["template"]["spec"]["securityContext"]),
              R"({"runAsNonRoot":true,"seccompProfile":{"type":"RuntimeDefault"}})");
  }
}

TEST(Chart, ShipsTheDashboard) {
  const Value map = Find(Render({kEveryOption}), "ConfigMap", "scalegate-dashboard");
  EXPECT_EQ(map["metadata"]["labels"]["grafana_dashboard"], Value("1"));
  EXPECT_EQ(map["data"]["scalegate.json"].string(), ReadText("deploy/chart/dashboard.json"));
}

TEST(Alerts, FireOnTheirFaultAndOnlyThen) {
  const Value rules = Find(Render({"--set=alerts.enabled=true"}), "PrometheusRule")["spec"];
  const std::string cases = ReadText("tests/deploy/alerts.test.yaml");
  for (const Value& rule : rules["groups"].At(0)["rules"].items())
    EXPECT_NE(cases.find(ToJson(rule["alert"])), std::string::npos)
        << "no case for " << ToJson(rule["alert"]);
  const TemporaryFolder folder;
  WriteText(folder / "rules.yaml", ToJson(rules));
  WriteText(folder / "test.yaml", cases);
  const Output output = Execute({"promtool", "test", "rules", folder / "test.yaml"});
  EXPECT_EQ(output.status, 0) << output.out << output.err;
}

TEST(Chart, WithCertManagerScalegateTouchesNoSecretOrConfiguration) {
  const std::vector<Value> documents = Render({"--set=certificates.source=certManager"});
  const std::string rbac = ToJson(Find(documents, "Role")) + ToJson(Find(documents, "ClusterRole"));
  EXPECT_EQ(rbac.find("secrets"), std::string::npos);
  EXPECT_EQ(rbac.find("webhookconfigurations"), std::string::npos);

  const Value certificate = Find(documents, "Certificate");
  EXPECT_EQ(certificate["spec"]["dnsNames"].At(0).string(), "scalegate.system.svc");
  EXPECT_EQ(
      Find(documents, "Deployment")["spec"]["template"]["spec"]["volumes"].At(0)["secret"]["secretName"],
      certificate["spec"]["secretName"]);
  for (const char* kind : {"ValidatingWebhookConfiguration", "MutatingWebhookConfiguration"}) {
    EXPECT_EQ(Find(documents, kind)["metadata"]["annotations"]["cert-manager.io/inject-ca-from"],
              Value("system/scalegate"));
  }
}

TEST(Chart, TextStaysTextAndEveryFlagExists) {
  const std::vector<Value> documents = Render({kEveryOption});
  EXPECT_EQ(Find(documents, "ConfigMap")["data"]["catalog.yaml"], Value("# \"quoted\": {{ text }}\n"));
  const auto arguments_of = [&](std::string_view name) {
    return Find(documents, "Deployment", name)["spec"]["template"]["spec"]["containers"].At(0)["args"];
  };
  EXPECT_PRED_FORMAT2(IsSubstring, "\"--client-name=kube-apiserver: #1\"", ToJson(arguments_of("scalegate")));
  for (const Value& arguments : {arguments_of("scalegate"), arguments_of("scalegate-audit")}) {
    const std::string help =
        Must(Execute({ScalegateBinary(), std::string(arguments.At(0).string()), "--help"}));
    for (const Value& argument : arguments.items())
      EXPECT_PRED_FORMAT2(IsSubstring, std::string(Split(argument.string(), '=').front()), help);
  }
}

TEST(Chart, TheOffSwitchRemovesOnlyTheWebhookConfigurations) {
  const std::vector<Value> documents = Render({"--set=webhook.enabled=false"});
  EXPECT_TRUE(Find(documents, "ValidatingWebhookConfiguration").is_null());
  EXPECT_TRUE(Find(documents, "MutatingWebhookConfiguration").is_null());
  EXPECT_FALSE(Find(documents, "Deployment").is_null());
}

TEST(Chart, HasTheVersionOfTheBinary) {
  const Value chart = ParseYaml(ReadText("deploy/chart/Chart.yaml"))->at(0);
  const std::string version = Must(Execute({ScalegateBinary(), "--version"}));
  EXPECT_EQ(Split(Trim(version), ' ').back(), chart["appVersion"].string());
}

TEST(Manifest, IsNotStale) {
  EXPECT_TRUE(*ParseYaml(Must(Execute({"tools/manifest.sh"}))) ==
              *ParseYaml(ReadText("deploy/scalegate.yaml")))
      << "run: tools/manifest.sh > deploy/scalegate.yaml";
}

TEST(Docs, NameEveryChartValueAndFlag) {
  const std::string docs = ReadText("docs/operations.md");
  const auto documented = [&](const std::string& name) { return docs.find("`" + name) != std::string::npos; };
  const Value values = ParseYaml(ReadText("deploy/chart/values.yaml"))->at(0);
  for (const Member& top : values.members()) {
    EXPECT_TRUE(documented(top.key)) << top.key;
    if (documented(top.key + "`")) continue;
    for (const Member& inner : top.value.members()) {
      EXPECT_TRUE(documented(top.key + "." + inner.key)) << top.key << "." << inner.key;
    }
  }
  const std::string help = Must(Execute({ScalegateBinary(), "serve", "--help"}));
  for (const std::string_view line : Split(help, '\n')) {
    const std::string flag(Split(Trim(line), ' ').front());
    EXPECT_TRUE(!flag.starts_with("--") || documented(flag)) << flag;
  }
}

TEST(Image, IsReproducibleAndServesFromItsOwnFilesAsNonRoot) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "a sanitized binary is not static";
#endif
  const TemporaryFolder folder;
  Must(Execute({"tools/image.sh", ScalegateBinary(), folder / "image.tar"}));
  Must(Execute({"tools/image.sh", ScalegateBinary(), folder / "again.tar"}));
  EXPECT_EQ(Execute({"cmp", folder / "image.tar", folder / "again.tar"}).status, 0);

  Must(Execute({"tar", "--extract", "--one-top-level=" + folder / "layout", "--file", folder / "image.tar"}));
  const std::string tag(Trim(Must(Execute({"umoci", "list", "--layout", folder / "layout"}))));
  Must(Execute(
      {"umoci", "raw", "unpack", "--rootless", "--image", folder / "layout:" + tag, folder / "root"}));
  EXPECT_EQ(Must(Execute({"ls", "-A", folder / "root"})), "scalegate\n");

  const auto blob = [&](const Value& descriptor) {
    return *ParseJson(
        ReadText(folder / "layout/blobs/sha256/" + std::string(descriptor["digest"].string().substr(7))));
  };
  const Value index = *ParseJson(ReadText(folder / "layout/index.json"));
  const Value config = blob(blob(index["manifests"].At(0))["config"])["config"];
  EXPECT_EQ(config["User"].string(), "65532:65532");

  Arguments command = {"unshare", "--user", "--map-user=65532", "--map-group=65532",
                       "--root=" + folder / "root"};
  if (Execute({"unshare", "--user", "true"}).status != 0) {
    if (geteuid() != 0) GTEST_SKIP() << "running the image needs user namespaces or root";
    command = {"chroot", "--userspec=65532:65532", folder / "root"};
  }
  const int port = ReservePort();
  const int admin_port = ReservePort();
  command.insert(command.end(),
                 {std::string(config["Entrypoint"].At(0).string()), std::string(config["Cmd"].At(0).string()),
                  "--standalone", "--listen=127.0.0.1:" + std::to_string(port),
                  "--admin-listen=127.0.0.1:" + std::to_string(admin_port)});
  Process server(command, {.out = folder / "log", .err = folder / "log"});
  Await("the image's server", [&] {
    return !server.Running() || Send({.port = admin_port, .path = "/readyz", .tls = false}).ok();
  });
  const HttpReply reply = Send({.method = "POST", .port = port, .path = "/validate", .body = R"({
    "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
    "request": {"uid": "1", "operation": "CREATE", "namespace": "default",
      "kind": {"group": "scalegate.dev", "version": "v1alpha1", "kind": "Function"},
      "object": {"metadata": {"name": "a"}, "spec": {"runtime": "go", "scale": {"min": -1}}}}})"});
  EXPECT_EQ(reply.json["response"]["allowed"], Value(false)) << reply.body << ReadText(folder / "log");
}

}  // namespace
}  // namespace scalegate::e2e
