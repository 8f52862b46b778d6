#include <set>

#include <fmt/core.h>

#include "base/names.h"
#include "base/wording.h"
#include "resources/function/function.h"
#include "validation/checks.h"
#include "validation/function/rules.h"

namespace scalegate::validation {
namespace {

constexpr Rule kInvalidVolume = {
    .id = "invalid-volume",
    .severity = Severity::kDeny,
    .what = "A volume without exactly one source and a path of its own.",
    .why =
        "func refuses it. It also names the pod's volume after the source; where that name is not a DNS "
        "label, this warns.",
    .bad = "kind: Function\nspec: {run: {volumes: [{secret: tls, configMap: tls, path: /etc/tls}]}}",
    .good = "kind: Function\nspec: {run: {volumes: [{secret: tls, path: /etc/tls}]}}",
};

constexpr Rule kInvalidResources = {
    .id = "invalid-resources",
    .severity = Severity::kDeny,
    .what = "A request or limit that is not a quantity, or a negative concurrency.",
    .why =
        "func refuses these. It passes a negative amount and a request above its limit on to the API server, "
        "where only some deployers apply them, so those warn.",
    .bad = "kind: Function\nspec: {deploy: {options: {resources: {limits: {memory: 256MB}}}}}",
    .good = "kind: Function\nspec: {deploy: {options: {resources: {limits: {memory: 256Mi}}}}}",
};

std::optional<Quantity> CheckQuantity(const Rule& rule, const Field& field, Report& report) {
  if (!field.value().is_string()) return std::nullopt;
  const std::optional<Quantity> quantity = Quantity::Parse(field.string());
  if (!quantity) {
    ReportValue(
        rule, field, "is not a Kubernetes quantity",
        field.key() == "cpu" ? "write it like \"500m\" or \"2\"" : "write it like \"256Mi\" or \"1G\"",
        report);
  }
  return quantity;
}

void CheckVolumeName(const Field& source, std::string_view prefix, Report& report) {
  const std::string name = std::string(prefix).append(source.string());
  if (source.string().empty() || IsDnsLabel(name)) return;
  report
      .Add(kInvalidVolume, source,
           fmt::format("func names the pod's volume {}, which is not a DNS label", Quote(name)),
           fmt::format("use a source whose name has no dot and at most {} characters",
                       kMaxLabelLength - prefix.size()))
      .severity = Severity::kWarn;
}

void CheckSource(const Field& volume, Report& report) {
  // Older versions of func misspelt this key.
  const Field claim =
      volume[volume["persistentVolumeClaim"].present() ? "persistentVolumeClaim" : "presistentVolumeClaim"];
  const Field empty_dir = volume["emptyDir"];
  const int sources =
      volume["secret"].present() + volume["configMap"].present() + claim.present() + empty_dir.present();
  if (sources != 1) {
    report
        .Add(kInvalidVolume, volume, fmt::format("the volume has {}", Count(sources, "source")),
             "set exactly one of secret, configMap, persistentVolumeClaim and emptyDir")
        .RestsOn(sources);
  }
  if (claim.present() && claim["claimName"].string().empty()) {
    report.Add(kInvalidVolume, claim["claimName"], "claimName is required",
               "set the PersistentVolumeClaim's name");
  }
  CheckChoice(kInvalidVolume, empty_dir["medium"], "a storage medium", {"Memory"}, report);
  CheckQuantity(kInvalidVolume, empty_dir["sizeLimit"], report);
  CheckVolumeName(volume["secret"], "secret-", report);
  CheckVolumeName(volume["configMap"], "config-map-", report);
  CheckVolumeName(claim["claimName"], "pvc-", report);
}

void CheckVolumes(const Field& volumes, Report& report) {
  std::set<std::string> paths;
  for (const Field& volume : volumes.items()) {
    CheckSource(volume, report);
    const Field path = volume["path"];
    if (path.string().empty()) {
      report.Add(kInvalidVolume, path, "the volume has no path", "set the folder to mount it at");
    } else if (!paths.insert(CleanPath(path.string())).second) {
      report.Add(kInvalidVolume, path, fmt::format("another volume is mounted at {}", Quote(path.string())),
                 "choose another path");
    }
  }
}

void CheckResources(const Field& resources, Report& report) {
  const auto warn = [&](const Field& field, std::string_view fault, std::string fix) {
    ReportValue(kInvalidResources, field, fault, std::move(fix), report).severity = Severity::kWarn;
  };
  const auto read = [&](const Field& field) {
    const std::optional<Quantity> amount = CheckQuantity(kInvalidResources, field, report);
    if (amount && *amount < Quantity()) warn(field, "is negative", "use 0 or more");
    return amount;
  };
  for (const char* name : {"cpu", "memory"}) {
    const std::optional<Quantity> request = read(resources["requests"][name]);
    const std::optional<Quantity> limit = read(resources["limits"][name]);
    if (request && limit && *request > *limit) {
      warn(resources["requests"][name], "is above the limit", "lower it, or raise the limit");
    }
  }
  CheckRange(kInvalidResources, resources["limits"]["concurrency"], 0, INT64_MAX, report);
}

void CheckPod(const RuleInput& input, Report& report) {
  CheckVolumes(input.subject.spec()["run"]["volumes"], report);
  const Field resources = input.subject.spec().Walk("deploy.options.resources");
  if (resources.present()) CheckResources(resources, report);
}

constexpr const Rule* kRules[] = {&kInvalidVolume, &kInvalidResources};

}  // namespace

constexpr RuleSet kFunctionPodRules = {.title = "Function: volumes and resources",
                                       .kinds = {Kind::kFunction},
                                       .rules = kRules,
                                       .check = CheckPod};

}  // namespace scalegate::validation
