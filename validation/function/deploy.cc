#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/function/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kUnknownChoice = {
    .id = "unknown-choice",
    .severity = Severity::kDeny,
    .what = "A deployer, expose or invoke value that func does not have.",
    .why = "No deployer would take the function. An unknown `invoke` still deploys, so it only warns.",
    .bad = "kind: Function\nspec: {deployer: KEDA}",
    .good = "kind: Function\nspec: {deployer: keda}",
};

constexpr Rule kExposeIneffective = {
    .id = "expose-ineffective",
    .severity = Severity::kDeny,
    .what = "An `expose` that the deployer does not apply.",
    .why =
        "A function that scales on Kafka gets no route, which is denied. Knative routes by itself, so there "
        "it only warns.",
    .bad = "kind: Function\nspec: {deployer: knative, expose: route}",
    .good = "kind: Function\nspec: {deployer: keda, expose: route}",
};

constexpr Rule kInvalidAddress = {
    .id = "invalid-address",
    .severity = Severity::kDeny,
    .what = "A `domain` that is not a DNS name, or a source URL that git does not take.",
    .why = "func refuses both. A source is a URL with one of git's transports, or `user@host:path`.",
    .bad = "kind: Function\nspec: {build: {source: {url: github.com/example/orders}}}",
    .good = "kind: Function\nspec: {build: {source: {url: \"https://github.com/example/orders\"}}}",
};

constexpr Rule kScalerSwitch = {
    .id = "scaler-switch",
    .severity = Severity::kWarn,
    .what = "A change of deployer, or between the http and the kafka trigger.",
    .why = "func does not convert a deployed function: what the old choice created has to be deleted first.",
    .bad = "kind: Function\nspec: {deployer: raw}\n---\nkind: Function\nspec: {deployer: keda}",
    .good = "kind: Function\n---\nkind: Function\nspec: {scale: {max: 20}}",
};

constexpr Rule kAutoscalingAnnotation = {
    .id = "autoscaling-annotation",
    .severity = Severity::kDeny,
    .what = "An `autoscaling.knative.dev` key in `deploy.annotations`, under the knative deployer.",
    .why = "func copies the annotations to the Knative Service itself, where Knative Serving refuses these.",
    .bad = R"(kind: Function
spec: {deployer: knative, deploy: {annotations: {autoscaling.knative.dev/max-scale: "5"}}})",
    .good = "kind: Function\nspec: {deployer: knative, scale: {max: 5}}",
};

std::string FixAutoscalingAnnotation(const RuleInput& input, std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kSettings[] = {
      {"min-scale", "min"},
      {"minScale", "min"},
      {"max-scale", "max"},
      {"maxScale", "max"},
      {"metric", "metric"},
      {"target", "target"},
      {"target-utilization-percentage", "utilization"},
      {"targetUtilizationPercentage", "utilization"}};
  const std::string_view scale = NameOfPlace(input, "spec.scale");
  for (const auto& [annotation, setting] : kSettings) {
    if (annotation != name) continue;
    const bool is_in_kpa = scale == input.FieldName("spec.scale") && setting != "min" && setting != "max";
    return fmt::format("remove it, and set {}.{}{}", scale, is_in_kpa ? "kpa." : "", setting);
  }
  return "remove it, and set it for the cluster in Knative's config-autoscaler";
}

void CheckAnnotations(const RuleInput& input, Report& report) {
  const Field annotations = input.subject.spec()["deploy"]["annotations"];
  for (const Member& member : annotations.value().members()) {
    if (!member.key.starts_with("autoscaling.knative.dev")) continue;
    report
        .Add(kAutoscalingAnnotation, annotations.Child(member),
             "Knative Serving refuses a Service with an autoscaling annotation",
             FixAutoscalingAnnotation(input, Split(member.key, '/').back()))
        .part = Part::kKey;
  }
}

bool IsGitUrl(std::string_view url) {
  static constexpr std::string_view kTransports[] = {"https", "http", "ssh",   "git", "git+ssh",
                                                     "ftp",   "ftps", "rsync", "file"};
  if (const size_t end = url.find("://"); end != std::string_view::npos) {
    return std::ranges::find(kTransports, Lower(url.substr(0, end))) != std::end(kTransports);
  }
  const size_t colon = url.find(':');
  return colon != std::string_view::npos && colon > 0 && colon < url.find_first_of("/ ");
}

void CheckAddresses(const Field& spec, Report& report) {
  if (const Field domain = spec["domain"]; !domain.string().empty() && !IsDnsSubdomain(domain.string())) {
    ReportValue(kInvalidAddress, domain, "is not a DNS name",
                "use lower-case labels joined by dots, as in \"example.com\"", report);
  }
  // A URL may hold a token, so it is not quoted.
  if (const Field url = spec.Walk("build.source.url"); !url.string().empty() && !IsGitUrl(url.string())) {
    report.Add(kInvalidAddress, url, "this is not an address that git can clone",
               "write it like \"https://example.com/repo.git\" or \"git@example.com:repo.git\"");
  }
}

void CheckExpose(const Field& spec, const Function& function, Report& report) {
  CheckChoice(kUnknownChoice, spec["deploy"]["expose"], "a way to expose a function", {"none", "route"},
              report);
  const Field expose = spec["expose"];
  if (!CheckChoice(kUnknownChoice, expose, "a way to expose a function", {"none", "route"}, report)) return;
  if (expose.string() == "route" && function.ScalesOnKafka()) {
    report.Add(kExposeIneffective, expose, "a function that scales on Kafka gets no route",
               "remove it, or use an http trigger");
  } else if (!expose.string().empty() && function.deployer() == Deployer::kKnative) {
    report
        .Add(kExposeIneffective, expose, "the knative deployer ignores this and routes by itself",
             "remove it")
        .severity = Severity::kWarn;
  }
}

std::string_view ScalerName(const Function& function) {
  if (function.ScalesOnHttp() == function.ScalesOnKafka()) return "";
  return function.ScalesOnHttp() ? "http" : "kafka";
}

// Compares with the old object, or else with what func recorded under `deploy` at its last deploy.
void CheckSwitch(const RuleInput& input, const Function& function, Report& report) {
  const Function old((input.old != nullptr ? *input.old : input.subject).spec());
  const auto switches = [&](const Field& field, std::string_view before, std::string_view now,
                            const char* observed) {
    if (before == now) before = input.subject.spec()["deploy"][observed].string();
    if (before.empty() || now.empty() || before == now) return false;
    report
        .Add(kScalerSwitch, field,
             fmt::format("func cannot switch a deployed function from {} to {}", Quote(before), Quote(now)),
             "delete what is deployed before deploying it again")
        .RestsOn(Array{before, now});
    return true;
  };
  if (!switches(input.subject.spec()["deployer"], old.deployer_name(), function.deployer_name(),
                "deployer")) {
    switches(function.keda()["triggers"], ScalerName(old), ScalerName(function), "scalerType");
  }
}

void CheckDeploy(const RuleInput& input, Report& report) {
  const Field& spec = input.subject.spec();
  const Function function(spec);
  if (CheckChoice(kUnknownChoice, function.deployer_field(), "a deployer", {"knative", "raw", "keda"},
                  report)) {
    CheckSwitch(input, function, report);
  }
  // With Kafka, kafka-handler checks `invoke` instead.
  if (!function.kafka().present() &&
      !CheckChoice(kUnknownChoice, spec["invoke"], "a way to invoke a function", {"http", "cloudevent"},
                   report)) {
    report.findings().back().severity = Severity::kWarn;
  }
  CheckExpose(spec, function, report);
  CheckAddresses(spec, report);
  if (function.deployer() == Deployer::kKnative) CheckAnnotations(input, report);
}

constexpr const Rule* kRules[] = {&kUnknownChoice, &kExposeIneffective, &kInvalidAddress, &kScalerSwitch,
                                  &kAutoscalingAnnotation};

}  // namespace

constexpr RuleSet kFunctionDeployRules = {
    .title = "Function: deploying", .kinds = {Kind::kFunction}, .rules = kRules, .check = CheckDeploy};

}  // namespace scalegate::validation
