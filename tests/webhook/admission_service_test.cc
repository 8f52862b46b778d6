#include "webhook/admission_service.h"

#include <random>

#include <gtest/gtest.h>

#include "base/base64.h"
#include "base/names.h"
#include "document/json/json.h"
#include "telemetry/log.h"
#include "tests/cluster/run_to_end.h"
#include "tests/webhook/client.h"
#include "tests/webhook/reviews.h"
#include "validation/triggers/catalog/catalog.h"
#include "webhook/admin_service.h"
#include "webhook/codec.h"
#include "webhook/http/server.h"

namespace scalegate::webhook {
namespace {

using namespace std::chrono_literals;
using test::Json;
using test::Review;
using test::With;

const Value kValid = test::ScaledObject("shop", "orders");
const Value kBroken = With(kValid, "spec.minReplicaCount", 30);

testing::AssertionResult Contains(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << '"' << part << "\" is not in: " << text.substr(0, 2000);
}

http::Response Call(http::Service& service, http::Request request) {
  return test::RunToEnd(service.Serve(std::move(request)));
}

struct Webhook {
  explicit Webhook(AdmissionService::Options options = {})
      : reviewer(triggers::ScalerCatalog::BuiltIn(), options.warn_only, nullptr, metrics),
        service(reviewer, metrics, options) {}

  http::Response Post(std::string body, std::string target = "/validate?timeout=5s") {
    return Call(service, {"POST", std::move(target), "application/json", std::move(body)});
  }

  // The `response`, after the checks that the API server makes on every reply.
  Value Answer(const Value& review, const std::string& target = "/validate") {
    const http::Response reply = Post(ToJson(review), target);
    EXPECT_EQ(reply.status, http::Status::kOk) << reply.body;
    EXPECT_EQ(reply.content_type, "application/json");
    const Value envelope = Json(reply.body);
    const Value& response = envelope["response"];
    EXPECT_EQ(envelope["apiVersion"].string(), "admission.k8s.io/v1");
    EXPECT_EQ(envelope["kind"].string(), "AdmissionReview");
    EXPECT_EQ(response["uid"].string(), review["request"]["uid"].string());
    EXPECT_EQ(response["patch"].is_null(), response["patchType"].is_null());
    EXPECT_TRUE(response["patch"].is_null() || target == "/mutate");
    for (const Member& annotation : response["auditAnnotations"].members()) {
      EXPECT_TRUE(IsLabelValue(annotation.key) && annotation.value.is_string()) << annotation.key;
    }
    return response;
  }

  double Reviews(const std::string& webhook, const std::string& kind, const std::string& verdict) const {
    return test::MetricValue(metrics.Render(), "scalegate_reviews_total{webhook=\"" + webhook + "\",kind=\"" +
                                                   kind + "\",verdict=\"" + verdict + "\"}");
  }

  telemetry::Metrics metrics;
  Reviewer reviewer;
  AdmissionService service;
};

const Value kPlainAllow = Object{{"uid", test::kUid}, {"allowed", true}};

TEST(AdmissionService, AllowsAValidObjectInSilence) {
  Webhook webhook;
  testing::internal::CaptureStderr();
  EXPECT_EQ(webhook.Answer(Review(kValid)), kPlainAllow);
  EXPECT_EQ(webhook.Answer(Review(kValid), "/mutate"), kPlainAllow);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(webhook.Reviews("validate", "ScaledObject", "allowed"), 1);
  EXPECT_TRUE(
      Contains(webhook.metrics.Render(), R"(scalegate_review_duration_seconds_count{webhook="mutate"} 1)"));
}

TEST(AdmissionService, DeniesWith403AndRecordsWhy) {
  Webhook webhook;
  telemetry::ConfigureLog(telemetry::LogLevel::kInfo, telemetry::LogFormat::kJson);
  testing::internal::CaptureStderr();
  const Value response = webhook.Answer(Review(kBroken));
  const Value logged = Json(testing::internal::GetCapturedStderr());
  EXPECT_EQ(response["allowed"].boolean(), false);
  EXPECT_EQ(response["status"]["code"].integer(), 403);
  EXPECT_TRUE(Contains(response["status"]["message"].string(), "spec.minReplicaCount"));

  const Value finding = Json(response["auditAnnotations"]["deny-findings"].string())["findings"].At(0);
  EXPECT_EQ(finding["field"].string(), "spec.minReplicaCount");
  EXPECT_EQ(logged["rules"].At(0), finding["rule"]);
  for (const auto& [key, value] :
       {std::pair{"verdict", "denied"}, {"namespace", "shop"}, {"name", "orders"}, {"user", "dev"}}) {
    EXPECT_EQ(logged[key].string(), value);
  }
  EXPECT_EQ(webhook.Reviews("validate", "ScaledObject", "denied"), 1);
  EXPECT_TRUE(Contains(webhook.metrics.Render(), "scalegate_findings_total{rule=" + ToJson(finding["rule"]) +
                                                     R"(,severity="deny"} 1)"));
}

TEST(AdmissionService, WarnsOfAFaultThatAnUpdateKeepsButIgnoresTheOldObjectOfACreate) {
  Webhook webhook;
  const Value update = Review(With(kBroken, "spec.pollingInterval", 15), kBroken);
  const Value response = webhook.Answer(update);
  EXPECT_EQ(response["allowed"].boolean(), true);
  EXPECT_TRUE(Contains(response["warnings"].At(0).string(), "spec.minReplicaCount"));
  EXPECT_EQ(webhook.Reviews("validate", "ScaledObject", "warned"), 1);
  EXPECT_EQ(webhook.Answer(With(update, "request.operation", "CREATE"))["allowed"].boolean(), false);
}

TEST(AdmissionService, PatchesInBase64) {
  Webhook webhook;
  const Value response = webhook.Answer(Review(test::Function("shop", "orders")), "/mutate");
  EXPECT_EQ(response["patchType"].string(), "JSONPatch");
  const Value patch = Json(DecodeBase64(response["patch"].string()).value());
  EXPECT_EQ(patch.At(0)["op"].string(), "add");
  EXPECT_TRUE(Contains(ToJson(patch), R"("triggers":[{"type":"http"}])"));
  EXPECT_EQ(webhook.Reviews("mutate", "Function", "patched"), 1);
}

TEST(AdmissionService, AllowsWhatIsNotItsToJudge) {
  Webhook webhook;
  const Value review = Review(kBroken);
  for (const Value& other :
       {With(review, "request.kind.group", "example.com"), With(review, "request.kind.kind", "Novel"),
        With(review, "request.subResource", "status"),
        With(With(review, "request.operation", "DELETE"), "request.object", {})}) {
    EXPECT_EQ(webhook.Answer(other), kPlainAllow);
    EXPECT_EQ(webhook.Answer(other, "/mutate"), kPlainAllow);
  }
  EXPECT_EQ(webhook.Reviews("validate", "other", "skipped"), 2);
  EXPECT_FALSE(Contains(webhook.metrics.Render(), "Novel"));
}

TEST(AdmissionService, RefusesAWrongRouteMethodOrContentType) {
  Webhook webhook;
  const std::string body = ToJson(Review(kValid));
  const auto call = [&](const char* method, const char* target, const char* type) {
    return Call(webhook.service, {method, target, type, body});
  };
  EXPECT_EQ(call("POST", "/validate/", "application/json").status, http::Status::kNotFound);
  EXPECT_EQ(call("GET", "/mutate", "").allow, "POST");
  EXPECT_EQ(call("PUT", "/validate", "application/json").status, http::Status::kMethodNotAllowed);
  EXPECT_EQ(call("POST", "/validate", "").status, http::Status::kUnsupportedMediaType);
  EXPECT_EQ(call("POST", "/validate", "application/jsonl").body,
            "the Content-Type is \"application/jsonl\", but must be application/json\n");
  EXPECT_EQ(call("POST", "/validate?timeout=never", "Application/JSON ; charset=utf-8").status,
            http::Status::kOk);
}

TEST(AdmissionService, SaysWhatIsWrongWithAReview) {
  const auto with = [](const char* path, const Value& value) {
    return ToJson(With(Review(kValid), path, value));
  };
  const std::pair<std::string, std::string> kBodies[] = {
      {"", "the body is not valid JSON"},
      {ToJson(Review(kValid)).substr(0, 300), "at byte 300"},
      {"{\"kind\":\"\xff\"}", "invalid UTF-8 at byte 9"},
      {ToJson(Review(kValid)) + '\0', "a NUL byte"},
      {std::string(100'000, '['), "nesting is deeper than the limit of 200 levels"},
      {"[]", "the review is a list, but must be a map"},
      {with("apiVersion", "admission.k8s.io/v1beta1"), R"(but must be "admission.k8s.io/v1")"},
      {with("kind", "Pod"), R"(kind is "Pod", but must be "AdmissionReview")"},
      {with("request", {}), "request is missing"},
      {with("request.uid", {}), "request.uid is missing"},
      {with("request.uid", ""), "request.uid is missing"},
      {with("request.uid", 7), "request.uid is an integer, but must be a string"},
      {with("request.uid", std::string(129, 'u')), "request.uid is longer than the limit"},
      {with("request.kind", "ScaledObject"), "request.kind is a string, but must be a map"},
      {with("request.operation", "PATCH"), R"(request.operation is "PATCH")"},
      {with("request.dryRun", "true"), "request.dryRun is a string, but must be a boolean"},
      {with("request.object", {}), "request.object is missing"},
      {with("request.oldObject", Array{}), "request.oldObject is a list"},
  };
  Webhook webhook;
  for (const auto& [body, cause] : kBodies) {
    const http::Response reply = webhook.Post(body);
    EXPECT_EQ(reply.status, http::Status::kBadRequest) << cause;
    EXPECT_TRUE(Contains(reply.body, cause));
  }
}

TEST(AdmissionService, DeniesAnObjectPastALimitSoThatNoFailurePolicyAdmitsIt) {
  Value deep = 1;
  for (size_t level = 0; level < kMaxNesting; ++level) deep = Array{std::move(deep)};
  const std::pair<Value, std::string> kExcesses[] = {{deep, "200 levels"},
                                                     {Array(kMaxReviewValues, 0), "limit of 250000"}};
  for (const auto& [excess, limit] : kExcesses) {
    const Value review = Review(With(kValid, "spec.extra", excess));
    EXPECT_TRUE(Contains(Webhook().Answer(review)["status"]["message"].string(), limit));
    EXPECT_TRUE(Contains(Webhook({.warn_only = true}).Answer(review)["warnings"].At(0).string(), limit));
  }
}

TEST(AdmissionService, GivesNoVerdictUntilTheCacheHasSynced) {
  bool synced = false;
  Webhook webhook({.is_synced = [&] { return synced; }});
  for (const char* target : {"/validate", "/mutate"}) {
    EXPECT_EQ(webhook.Post(ToJson(Review(kValid)), target).status, http::Status::kUnavailable);
  }
  synced = true;
  EXPECT_EQ(webhook.Answer(Review(kValid)), kPlainAllow);
  synced = false;
  EXPECT_EQ(webhook.Answer(Review(kValid)), kPlainAllow);
}

TEST(AdmissionService, AnExceptionFailsOneReviewAndIsCounted) {
  int calls = 0;
  Webhook webhook(
      {.is_synced = [&] { return ++calls > 1 ? true : throw std::runtime_error("out of luck"); }});
  const Value failed = webhook.Answer(Review(kValid));
  EXPECT_EQ(failed["status"]["code"].integer(), 500);
  EXPECT_TRUE(Contains(failed["status"]["message"].string(), "out of luck"));
  EXPECT_EQ(webhook.Answer(Review(kValid)), kPlainAllow);
  EXPECT_EQ(webhook.Reviews("validate", "ScaledObject", "error"), 1);
}

void CollectValues(Value& value, std::vector<Value*>& all) {
  all.push_back(&value);
  for (Value& item : value.mutable_items()) CollectValues(item, all);
  for (const Member& member : value.members()) CollectValues(*value.FindMutable(member.key), all);
}

TEST(AdmissionService, AnswersWhateverTypeAnyValueHas) {
  const Value kStrangers[] = {{}, true, -1, 1e300, "", "\n\x1b", Array{}, Array{Array{1}}, Object{{"", {}}}};
  telemetry::ConfigureLog(telemetry::LogLevel::kError, telemetry::LogFormat::kText);
  std::mt19937 random(1);
  Webhook webhook;
  for (int round = 0; round < 1500; ++round) {
    Value object = round % 2 == 0 ? kValid : test::Function("shop", "orders");
    const Value review = Review(object, round % 3 == 0 ? object : Value());
    std::vector<Value*> places;
    CollectValues(object, places);
    *places[1 + random() % (places.size() - 1)] = kStrangers[random() % std::size(kStrangers)];
    const Value changed = With(review, "request.object", object);
    ASSERT_EQ(webhook.Answer(changed, "/mutate")["allowed"].boolean(), true) << ToJson(object);
    const Value verdict = webhook.Answer(changed);
    ASSERT_TRUE(verdict["allowed"] == true || verdict["status"]["code"] == 403)
        << ToJson(object) << ToJson(verdict);
  }
}

TEST(AuditAnnotations, CountEverySeverityAndListAFew) {
  constexpr Rule kRule = {
      .id = "some-rule",
      .severity = Severity::kDeny,
      .what = "",
      .why = "",
      .bad = "",
      .good = "",
  };
  std::vector<Finding> findings(
      50, {.rule = &kRule, .severity = Severity::kWarn, .message = std::string(9000, 'm')});
  findings.push_back({.rule = &kRule,
                      .severity = Severity::kAudit,
                      .field = {{"spec"}},
                      .message = "noted",
                      .policy = "tier"});
  const Value annotations = AuditAnnotations(findings);
  EXPECT_TRUE(annotations["deny-findings"].is_null());
  EXPECT_EQ(
      annotations["audit-findings"].string(),
      R"({"count":1,"findings":[{"rule":"some-rule","field":"spec","message":"noted","policy":"tier"}]})");
  EXPECT_EQ(Json(annotations["warn-findings"].string())["count"].integer(), 50);
  EXPECT_LT(annotations["warn-findings"].string().size(), 8000);
}

TEST(TimeToWait, EndsBeforeTheApiServerGivesUp) {
  EXPECT_EQ(TimeToWait("5s"), 3800ms);
  EXPECT_EQ(TimeToWait("1s"), 500ms);
  EXPECT_EQ(TimeToWait("-1h"), 500ms);
  EXPECT_EQ(TimeToWait("1000h"), 28800ms);
  EXPECT_EQ(TimeToWait(""), 8800ms);
}

TEST(AdminService, IsAliveWhileItIsNotReady) {
  telemetry::Metrics metrics;
  std::string reason = "still listing";
  AdminService admin(metrics, [&] { return reason; });
  EXPECT_EQ(Call(admin, {"GET", "/healthz"}).status, http::Status::kOk);
  EXPECT_EQ(Call(admin, {"GET", "/readyz"}).status, http::Status::kUnavailable);
  EXPECT_EQ(Call(admin, {"GET", "/readyz?verbose"}).body, "not ready: still listing\n");
  EXPECT_TRUE(Contains(Call(admin, {"GET", "/metrics"}).body, "\nscalegate_ready 0\n"));
  reason = "";
  EXPECT_EQ(Call(admin, {"GET", "/readyz"}).status, http::Status::kOk);
  EXPECT_TRUE(Contains(Call(admin, {"GET", "/metrics"}).body, "\nscalegate_ready 1\n"));
  EXPECT_EQ(Call(admin, {"POST", "/readyz"}).status, http::Status::kMethodNotAllowed);
  EXPECT_EQ(Call(admin, {"POST", "/validate"}).status, http::Status::kNotFound);
}

TEST(AdminService, TheAuditOfALargeClusterCanBeScraped) {
  std::string series;
  for (int index = 0; index < 100'000; ++index) {
    series += R"(scalegate_audit_findings{namespace="team-)" + std::to_string(index) +
              R"(",rule="one-scaler-per-workload",severity="deny"} 1)" + '\n';
  }
  AdminService admin([&] { return series; });
  telemetry::Metrics metrics;
  const auto server =
      http::Server::Start({.address = "127.0.0.1:0", .limits = kAuditAdminLimits}, admin, metrics);
  ASSERT_TRUE(server);
  const std::string address = (*server)->address();
  test::Client client(std::stoi(address.substr(address.find(':') + 1)), {.tls = false});
  EXPECT_EQ(client.Call(test::Get("/metrics")).body.size(), series.size());
}

}  // namespace
}  // namespace scalegate::webhook
