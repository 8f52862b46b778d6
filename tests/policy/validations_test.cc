#include <fmt/core.h>

#include "base/text.h"
#include "document/json/json.h"
#include "policy/policy_set.h"
#include "policy/variables.h"
#include "tests/support/files.h"
#include "tests/support/findings.h"

namespace scalegate::policy {
namespace {

std::string Requires(std::string_view expression, std::string_view more = "") {
  return Policy(fmt::format("validations: [{{name: v, expression: {}}}], {}", ToJson(expression), more));
}

TEST(Validations, RefuseBadExpressionsWithThePosition) {
  constexpr std::string_view kRefused = "deny policy-expression spec.validations[0].expression";
  ExpectCases({
      {Requires("true &&\n  scaling.max <="), kRefused, "at 2:"},
      {Requires("workload.nodeSelecter.size() > 0"), kRefused, R"(did you mean "nodeSelector"? [)"},
      {Requires("object.metadata.lables.a == 'b'"), kRefused, "at 1:"},
      {Requires("scaling.max"), kRefused, "bool"},
      {Requires("object.spec.triggers.all(a, object.spec.triggers.all(b, object.spec.triggers.all(c, "
                "object.spec.triggers.all(d, a.type + b.type != c.type + d.type))))"),
       kRefused, "cost"},
  });
}

TEST(Validations, AcceptWhatKnownSizesMakeCheap) {
  for (const std::string_view expression : {
           "workload.nodeSelector['nvidia.com/gpu.product'].lowerAscii().matches('^.*a100.*$')",
           "object.spec.triggers.all(t, t.metadata.all(k, !t.metadata[k].lowerAscii().contains('password')))",
           "object.spec.triggers.all(a, object.spec.triggers.exists_one(b, a.type == b.type))",
           "object.spec.scale.keda.triggers.all(t, t.type.matches('^(http|kafka)$'))",
           "object.metadata.annotations.all(k, object.metadata.annotations[k].matches('^[a-z]*$'))",
           "workload.containers.all(c, c.image.split('/')[0].endsWith('.example.com'))",
           "request.userInfo.groups.exists(g, g.startsWith('platform:')) || object.spec == oldObject.spec",
           "oldObject == null || object.spec.triggers.all(t, t in oldObject.spec.triggers)",
           "object.spec.triggers.all(t, t.metadata.all(k, !t.metadata[k].matches('AKIA[0-9A-Z]{16}')))",
           "object.spec.triggers.all(t, t.metadata.hosts.split(',').all(h, h.split(':')[0] in ['a', 'b']))",
           "workload.containers.map(c, quantity(c.requests.cpu)).sum().isLessThan(quantity('8'))",
       }) {
    ExpectCases({{Requires(expression), ""}});
  }
  for (const std::string_view step : {"filter(h, h != '')", "map(h, h.trim().lowerAscii())"}) {
    ExpectCases({{Requires(fmt::format("object.spec.triggers.all(t, t.metadata.hosts.split(',').{}.all(h, "
                                       "h.matches('^[a-z0-9-]+[.]kafka[.]example[.]com:909[23]$')))",
                                       step)),
                  ""}});
  }
}

TEST(Validations, CostWhatTheManualSays) {
  const std::string manual = ReadWholeFile("docs/cel.md");
  const std::string_view table = std::string_view(manual).substr(manual.find("| Expression | Estimate |"));
  int rows = 0;
  for (const std::string_view row : Split(table.substr(0, table.find("\n\n")), '\n')) {
    if (!row.starts_with("| `")) continue;
    const size_t end = row.rfind('`');
    std::string figure(row.substr(end));
    std::erase_if(figure, [](char c) { return c < '0' || c > '9'; });
    const auto compiled = cel::Program::Compile(row.substr(3, end - 3), DeclaredVariables());
    if (const auto* program = std::get_if<cel::Program>(&compiled)) {
      EXPECT_EQ(std::to_string(program->estimated_cost()), figure) << row;
    } else {
      EXPECT_NE(std::get<cel::Error>(compiled).message.find(" " + figure + " "), std::string::npos)
          << row << std::get<cel::Error>(compiled).message;
    }
    ++rows;
  }
  EXPECT_GT(rows, 0);
}

TEST(Validations, SeeEveryKindAlike) {
  const std::string ten =
      Requires("scaling.max == 10 && workload.name == 'orders' && object.metadata.name == 'orders'");
  ExpectCases({
      {ten + Scaled(), ""},
      {ten + Document("ScaledJob"), ""},
      {ten + Document("Function"), ""},
      {ten + Document("HTTPScaledObject"), ""},
      {ten + Document("HorizontalPodAutoscaler"), ""},
      {ten + Document("TriggerAuthentication"), ""},
      {Requires("scaling.min == 1 && scaling.triggerTypes == ['kafka'] && oldObject == null") + Scaled(), ""},
      {Requires("workload.kind == 'Job' && workload.containers[0].name == 'app'") + Document("ScaledJob"),
       ""},
      {Requires("workload.containers.map(c, c.requests) == [{'cpu': '500m', 'memory': '128Mi'}]") + Scaled(),
       ""},
      {Requires("namespaceObject.metadata.labels['kubernetes.io/metadata.name'] == 'shop'") + Scaled(), ""},
      {Requires("workload == null && scaling.max * 1000 > 1000000") +
           Document("Function", "deployer: knative"),
       ""},
  });
}

TEST(Validations, PointAtTheFieldThatTheyRead) {
  ExpectCases({
      {Requires("scaling.max < 5") + Scaled(), "deny validation-failed spec.maxReplicaCount",
       "`scaling.max < 5` is false"},
      {Requires("scaling.max < 5") + Document("HTTPScaledObject"),
       "deny validation-failed spec.replicas.max"},
      {Requires("scaling.max == scaling.min") + Scaled(), "deny validation-failed spec"},
      {Requires("object.spec.triggers.all(t, t.type == 'cron')") + Scaled(),
       "deny validation-failed spec.triggers"},
      {Requires("has(object.spec) && has(object.spec.fallback)") + Scaled(),
       "deny validation-failed spec.fallback"},
      {Requires("has(object.metadata.labels.team)") + Scaled("", "labels: {a: b}"),
       "deny validation-failed metadata.labels.team"},
      {Requires("workload.kind == 'StatefulSet'") + Scaled(),
       "deny validation-failed spec.scaleTargetRef.name"},
      {Requires("false") + Scaled(), "deny validation-failed metadata.name"},
  });
}

TEST(Validations, LetAnUpdateKeepAFaultButNotChangeIt) {
  const std::string stored = Requires("scaling.max < 5") + Scaled();
  const std::string ratio = Requires("scaling.max <= 4 * scaling.min") + Scaled();
  const std::string no_kafka = Requires("!('kafka' in scaling.triggerTypes)") + Scaled();
  const std::string no_growth =
      Requires("oldObject == null || scaling.max <= oldObject.spec.maxReplicaCount") + Scaled();
  ExpectCases({
      {stored + Scaled("minReplicaCount: 2"), "warn validation-failed spec.maxReplicaCount"},
      {stored + Scaled("maxReplicaCount: 500"), "deny validation-failed spec.maxReplicaCount"},
      {ratio + Scaled("pollingInterval: 45"), "warn validation-failed spec"},
      {ratio + Scaled("maxReplicaCount: 500"), "deny validation-failed spec"},
      {no_kafka + Scaled("triggers: [{type: kafka, metadata: {topic: other}}]"),
       "warn validation-failed spec.triggers"},
      {no_kafka + Scaled("triggers: [{type: kafka}, {type: kafka}]"), "deny validation-failed spec.triggers"},
      {no_growth + Scaled("maxReplicaCount: 9"), ""},
      {no_growth + Scaled("maxReplicaCount: 11"), "deny validation-failed spec.maxReplicaCount"},
      {Requires("scaling.max <= oldObject.spec.maxReplicaCount") + Scaled() + Scaled("maxReplicaCount: 11"),
       "deny validation-failed spec.maxReplicaCount"},
  });
}

TEST(Validations, FailUnderThePolicysActionWhenTheyCannotBeEvaluated) {
  constexpr std::string_view kAbsent = "object.spec.cooldownPeriod > 1";
  const std::string no_target = Scaled("scaleTargetRef: {name: later}");
  ExpectCases({
      {Requires(kAbsent) + Scaled(), "deny validation-error spec.cooldownPeriod",
       R"(validation "v" cannot be)"},
      {Requires(kAbsent, "action: Warn") + Scaled(), "warn validation-error spec.cooldownPeriod"},
      {Requires(kAbsent, "exemptions: [{rules: [v]}]") + Scaled(), ""},
      {Requires("false", "exemptions: [{rules: [max-replicas]}]") + Scaled(),
       "deny validation-failed metadata.name"},
      {Requires("workload.name != ''") + no_target, "deny validation-error spec.scaleTargetRef.name",
       "workload == null"},
      {Requires("workload == null") + no_target, ""},
      {Requires("workload.name != ''") + Document("Function", "", "name: later"),
       "deny validation-error metadata.name", "null; ask the policy's owner"},
      {Requires("oldObject.spec.maxReplicaCount > 1") + Scaled(), "deny validation-error metadata.name",
       "oldObject == null"},
      {Requires(fmt::format("workload == null && {}", kAbsent)) + no_target,
       "deny validation-error spec.cooldownPeriod", "set the field that the expression reads"},
  });
  ExpectCases({{Requires("workload != null") + no_target, "warn validation-failed spec.scaleTargetRef.name"}},
              {.dry_run = true});
}

TEST(Validations, StopAtTheBudgetWhenDataIsLargerThanAssumed) {
  std::string triggers;
  for (int index = 0; index < 1000; ++index) triggers += "{type: cpu}, ";
  const AdmissionResult outcome =
      AdmitExample(Requires("scaling.triggerTypes.all(a, scaling.triggerTypes.all(b, a == b))") +
                   Scaled(fmt::format("triggers: [{}]", triggers)));
  EXPECT_EQ(PolicyFindings(outcome), "deny validation-error spec.triggers");
}

// Applies one expression directly, with a request and a view of the test's choosing.
std::vector<Finding> ApplyDirectly(std::string_view expression, const Value& attributes,
                                   inventory::ClusterView& view) {
  const std::vector<Value> objects = OverBase(Requires(expression) + Scaled("", "namespace: null"));
  const Subject subject(Kind::kScaledObject, "shop", objects[1]);
  Report report;
  PolicySet(std::span(objects).first(1)).Apply({subject, Value::Null(), attributes, view, {}}, report);
  return report.findings();
}

TEST(Validations, NeverGuessAtWhatAReviewCannotSee) {
  const inventory::Inventory empty;
  inventory::ClusterView offline(empty, inventory::ClusterView::Coverage::kManifests);
  for (const std::string_view expression :
       {"workload != null", "request.userInfo.username == 'a'", "'team' in namespaceObject.metadata.labels",
        "object.metadata.namespace == namespaceObject.metadata.name"}) {
    EXPECT_TRUE(ApplyDirectly(expression, Value::Null(), offline).empty()) << expression;
  }
  EXPECT_EQ(ApplyDirectly("workload != null && scaling.max < 5", Value::Null(), offline).size(), 1);
  const Value request = Yaml("userInfo: {username: b}");
  EXPECT_EQ(ApplyDirectly("request.userInfo.username == 'a'", request, offline).size(), 1);
  EXPECT_EQ(ApplyDirectly("request.userInfo.username == 'b'", request, offline).size(), 0);
}

TEST(Validations, LookUpOnlyWhatEvaluationReaches) {
  const inventory::Inventory empty;
  inventory::ClusterView view(empty, inventory::ClusterView::Coverage::kCluster);
  ApplyDirectly("scaling.max > 5 || workload != null || namespaceObject.metadata.name == ''", Value::Null(),
                view);
  EXPECT_EQ(view.PendingReads(true).size(), 0);
  ApplyDirectly("workload != null", Value::Null(), view);
  EXPECT_EQ(view.PendingReads(true).size(), 1);
}

TEST(ExamplePolicies, AreValid) {
  for (const char* name : {"gpu-cap", "ownership", "production", "shared-tier", "tenant-sources"}) {
    const std::string text = ReadWholeFile(fmt::format("examples/policies/{}.yaml", name));
    EXPECT_EQ(AdmitExample(text, {.offline = true}).Text(), "") << name;
  }
}

}  // namespace
}  // namespace scalegate::policy
