#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "inventory/env_source.h"
#include "validation/workload/rules.h"

// The parts that the examples below share.
#define THREE_CONTAINERS                                                    \
  "kind: Deployment\nspec:\n  template:\n    spec:\n      containers:\n"    \
  "        - {name: proxy}\n"                                               \
  "        - {name: app, env: [{name: BROKERS, value: \"orders:9092\"}]}\n" \
  "        - {name: audit, env: [{name: BROKERS, value: \"audit:9092\"}]}\n---\n"
#define READS_BROKERS           \
  "kind: ScaledObject\nspec:\n" \
  "  triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: orders}}]"

namespace scalegate::validation {

constexpr Rule kUnknownContainer = {
    .id = "unknown-container",
    .severity = Severity::kDeny,
    .what = "A container name that the pod template does not have.",
    .why =
        "With an unknown envSourceContainerName KEDA builds no scaler at all. With an unknown containerName "
        "in a cpu or memory trigger, the metric never arrives.",
    .bad = "kind: ScaledObject\nspec: {scaleTargetRef: {envSourceContainerName: ap}}",
    .good = "kind: ScaledObject\nspec: {scaleTargetRef: {envSourceContainerName: app}}",
};

Finding& ReportUnknownContainer(const Field& name, const inventory::PodTemplate& pod, Report& report) {
  std::vector<std::string_view> names;
  for (const inventory::Container& container : pod.containers) names.emplace_back(container.name);
  Finding& finding = report.Add(kUnknownContainer, name,
                                fmt::format("the pod template has no container {}", Quote(name.string())),
                                SuggestChoice(name.string(), names));
  finding.basis = Basis::kPodTemplate;
  return finding;
}

namespace {

constexpr Rule kAmbiguousContainer = {
    .id = "ambiguous-container",
    .severity = Severity::kDeny,
    .what = "`…FromEnv` variables that the first container lacks and that several others define differently.",
    .why =
        "KEDA would read the first container and find nothing, and scalegate cannot tell which other is "
        "meant.",
    .bad = THREE_CONTAINERS READS_BROKERS,
    .good = THREE_CONTAINERS READS_BROKERS "\n  scaleTargetRef: {envSourceContainerName: app}",
};

constexpr Rule kUndefinedVariable = {
    .id = "undefined-variable",
    .severity = Severity::kWarn,
    .what =
        "A `…FromEnv` key, or an `env` entry of a TriggerAuthentication, whose variable the container lacks.",
    .why =
        "KEDA reads it as empty. A container with `envFrom` may get any variable, so it is never reported.",
    .bad = READS_BROKERS,
    .good = R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app, env: [{name: BROKERS, value: "kafka:9092"}]}]}}}
---
)" READS_BROKERS,
};

// These bound the work, which is triggers × entries × variables.
constexpr size_t kMaxAuthenticatedTriggers = 64;
constexpr size_t kMaxAuthenticationEntries = 16;
constexpr size_t kMaxSuggestedVariables = 128;

template <typename T>
std::span<const T> AtMost(size_t count, const std::vector<T>& items) {
  return std::span(items).first(std::min(count, items.size()));
}

const inventory::Authentication* FindAuthentication(const RuleInput& input, const Field& trigger) {
  const std::optional<ObjectKey> key = AuthenticationKey(input.subject, trigger);
  return key ? input.cluster.FindAuthentication(*key).found : nullptr;
}

bool AuthenticationMaySupply(const RuleInput& input, const inventory::EnvRead& read) {
  const Field trigger = input.subject.triggers().At(read.trigger);
  if (!trigger["authenticationRef"].present()) return false;
  const inventory::Authentication* source = FindAuthentication(input, trigger);
  return source == nullptr || source->has_unlisted_parameters ||
         std::ranges::find(source->parameters, read.parameter) != source->parameters.end();
}

std::string FixVariable(std::string_view variable, const inventory::Container& container,
                        const inventory::PodTemplate& pod, std::string_view container_field) {
  for (const inventory::Container& other : pod.containers) {
    if (other.FindVariable(variable) != nullptr)
      return fmt::format("set {} to {}", container_field, Quote(other.name));
  }
  std::vector<std::string_view> names;
  for (const inventory::Variable& each : AtMost(kMaxSuggestedVariables, container.env))
    names.emplace_back(each.name);
  if (const auto near = NearestMatch(variable, names)) return fmt::format("did you mean {}?", Quote(*near));
  const auto importer = std::ranges::find(pod.containers, true, &inventory::Container::has_env_from);
  if (importer == pod.containers.end()) return "add it to the container's env";
  return fmt::format("add it there, or set {} to {} if its envFrom supplies it", container_field,
                     Quote(importer->name));
}

// People put a connection string where the name of its variable belongs, so only a plain name is quoted.
std::string NameVariable(std::string_view variable) {
  const auto is_plain = [](char c) { return IsAlphanumeric(c) || c == '_' || c == '.' || c == '-'; };
  return std::ranges::all_of(variable, is_plain) ? Quote(variable) : "a variable of that name";
}

bool Lacks(const inventory::Container& container, std::string_view variable) {
  return !container.has_env_from() && container.FindVariable(variable) == nullptr;
}

void CheckReads(const RuleInput& input, const std::vector<inventory::EnvRead>& reads,
                const inventory::PodTemplate& pod, Report& report) {
  if (pod.containers.empty()) {
    for (const inventory::EnvRead& read : reads) {
      report.Add(kUndefinedVariable, read.key,
                 fmt::format("the target has no pod template of its own, so KEDA reads {} as empty",
                             NameVariable(read.key.string())),
                 "supply the value through a TriggerAuthentication");
    }
    return;
  }
  const Field source = inventory::EnvSourceField(input.subject);
  const inventory::Container* container =
      source.string().empty() ? &pod.containers.front() : pod.FindContainer(source.string());
  if (container == nullptr) {
    ReportUnknownContainer(source, pod, report);
    return;
  }
  if (source.string().empty()) {
    const std::vector<std::string_view> rivals = inventory::ChooseContainer(pod, reads).disagreeing;
    const auto is_met = [&](const inventory::EnvRead& read) {
      return !Lacks(*container, read.key.string()) || AuthenticationMaySupply(input, read);
    };
    if (!rivals.empty() && !std::ranges::all_of(reads, is_met)) {
      report
          .Add(kAmbiguousContainer, source,
               fmt::format(
                   "KEDA would read the triggers' variables from container {}, which lacks them, and {} "
                   "define them differently",
                   Quote(container->name), QuoteList(rivals, "and")),
               fmt::format("set it to {}", QuoteList(rivals)))
          .RestsOn(Array(rivals.begin(), rivals.end()));
      return;
    }
  }
  for (const inventory::EnvRead& read : reads) {
    const std::string_view variable = read.key.string();
    if (!Lacks(*container, variable)) continue;
    report
        .Add(kUndefinedVariable, read.key,
             fmt::format("container {} does not define {}, so KEDA reads it as empty", Quote(container->name),
                         NameVariable(variable)),
             FixVariable(variable, *container, pod, source.path().ToString()))
        .RestsOn(container->name);
  }
}

// KEDA resolves these in the container that each entry names, whatever envSourceContainerName says.
void CheckAuthenticationEnv(const Field& reference, const inventory::Authentication& source,
                            const inventory::PodTemplate& pod, Report& report) {
  for (const inventory::Authentication::EnvSource& entry : AtMost(kMaxAuthenticationEntries, source.env)) {
    const inventory::Container* first = pod.containers.empty() ? nullptr : &pod.containers.front();
    const inventory::Container* container =
        entry.container.empty() ? first : pod.FindContainer(entry.container);
    if (container != nullptr && !Lacks(*container, entry.variable)) continue;
    std::string fault = ", but the target has no pod template of its own";
    std::string fix = "read the value from a Secret with secretTargetRef";
    if (container != nullptr) {
      fault = fmt::format(", which container {} does not define", Quote(container->name));
      fix = FixVariable(entry.variable, *container, pod, "the entry's containerName");
    } else if (first != nullptr) {
      fault = fmt::format(" from container {}, which the pod template does not have", Quote(entry.container));
      fix = "correct the entry's containerName";
    }
    report
        .Add(kUndefinedVariable, reference,
             fmt::format("{} reads {}{}", source.key.ToString(), NameVariable(entry.variable), fault), fix)
        .RestsOn(Array{source.key.name, entry.variable, entry.container})
        .basis = Basis::kCluster;
  }
}

void CheckContainers(const RuleInput& input, Report& report) {
  const inventory::EnvSourcePod pod(input.subject, input.cluster);
  if (pod.get() == nullptr) return;
  const size_t first_finding = report.findings().size();
  CheckReads(input, inventory::EnvReads(input.subject), *pod.get(), report);
  const Basis basis = input.subject.kind() == Kind::kScaledJob ? Basis::kObject : Basis::kPodTemplate;
  for (Finding& finding : std::span(report.findings()).subspan(first_finding)) finding.basis = basis;

  const Field triggers = input.subject.triggers();
  for (size_t index = 0; index < std::min(triggers.value().items().size(), kMaxAuthenticatedTriggers);
       ++index) {
    const Field trigger = triggers.At(index);
    if (const inventory::Authentication* source = FindAuthentication(input, trigger)) {
      CheckAuthenticationEnv(trigger["authenticationRef"], *source, *pod.get(), report);
    }
  }
}

constexpr const Rule* kRules[] = {&kUnknownContainer, &kAmbiguousContainer, &kUndefinedVariable};

}  // namespace

constexpr RuleSet kContainerRules = {.title = "Containers and their variables",
                                     .kinds = {Kind::kScaledObject, Kind::kScaledJob},
                                     .rules = kRules,
                                     .check = CheckContainers};

}  // namespace scalegate::validation
