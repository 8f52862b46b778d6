#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "defaults/draft.h"
#include "inventory/env_source.h"
#include "validation/triggers/harmless_values.h"
#include "validation/workload/rules.h"

namespace scalegate::validation {

constexpr Rule kUnknownContainer = {
    .id = "unknown-container",
    .severity = Severity::kDeny,
    .what = "A container name that the pod template does not have.",
    .why =
        "With an unknown envSourceContainerName KEDA builds no scaler at all. With an unknown containerName "
        "in a cpu or memory trigger, the metric never arrives. That only warns for a plain HPA, and where "
        "the "
        "container may be an injected sidecar: by its name, or because the pod or its namespace asks for "
        "one.",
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
  if (const auto meant = SoleNearMiss(name.string(), names)) finding.edit = Edit::Set(finding.field, *meant);
  return finding.RestsOn(name.value());
}

namespace {

constexpr Rule kAmbiguousContainer = {
    .id = "ambiguous-container",
    .severity = Severity::kDeny,
    .what = "`…FromEnv` variables that the first container lacks and that several others define differently.",
    .why =
        "KEDA would read the first container and find nothing, and scalegate cannot tell which other is "
        "meant.",
    .bad = R"(kind: Deployment
spec:
  template:
    spec:
      containers:
        - {name: proxy}
        - {name: app, env: [{name: BROKERS, value: "orders:9092"}]}
        - {name: audit, env: [{name: BROKERS, value: "audit:9092"}]}
---
kind: ScaledObject
spec:
  triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: orders}}])",
    .good = R"(kind: Deployment
spec:
  template:
    spec:
      containers:
        - {name: proxy}
        - {name: app, env: [{name: BROKERS, value: "orders:9092"}]}
        - {name: audit, env: [{name: BROKERS, value: "audit:9092"}]}
---
kind: ScaledObject
spec:
  triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: orders}}]
  scaleTargetRef: {envSourceContainerName: app})",
};

constexpr Rule kUndefinedVariable = {
    .id = "undefined-variable",
    .severity = Severity::kWarn,
    .what =
        "A `…FromEnv` key, or an `env` entry of a TriggerAuthentication, whose variable KEDA cannot read.",
    .why =
        "KEDA reads it as empty if the container lacks it, or takes it from a fieldRef or resourceFieldRef. "
        "An `envFrom` may supply any variable, but KEDA applies its `prefix` only from 2.18.",
    .bad = R"(kind: ScaledObject
spec:
  triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: orders}}])",
    .good = R"(kind: Deployment
spec: {template: {spec: {containers: [{name: app, env: [{name: BROKERS, value: "kafka:9092"}]}]}}}
---
kind: ScaledObject
spec:
  triggers: [{type: kafka, metadata: {bootstrapServersFromEnv: BROKERS, consumerGroup: orders}}])",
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
  const auto importer = std::ranges::find_if(pod.containers, &inventory::Container::has_env_from);
  if (importer == pod.containers.end()) return "add it to the container's env";
  return fmt::format("add it there, or set {} to {} if its envFrom supplies it", container_field,
                     Quote(importer->name));
}

bool IsPlainName(std::string_view variable) {
  return std::ranges::all_of(variable,
                             [](char c) { return IsAlphanumeric(c) || c == '_' || c == '.' || c == '-'; });
}

// People put a credential where the name of its variable belongs, so nothing else is quoted.
std::string NameVariable(std::string_view variable) {
  return triggers::LooksLikeVariableName(variable) ? Quote(variable) : "a variable of that name";
}

bool Lacks(const inventory::Container& container, std::string_view variable) {
  return !container.has_env_from() && container.FindVariable(variable) == nullptr;
}

// Why KEDA cannot read a variable. `fault` continues "container X".
struct Unreadable {
  enum class Cause { kUndefined, kFromPod, kPrefixIgnored, kPrefixMissing, kPrefixNeededLater };
  Cause cause;
  std::string fault;
  std::string fix;
};

// For a container whose every envFrom has a prefix.
std::optional<Unreadable> ExaminePrefixes(const RuleInput& input, std::string_view variable,
                                          std::span<const std::string> prefixes) {
  const auto is_prefix = [&](const std::string& prefix) { return variable.starts_with(prefix); };
  const bool has_prefix = std::ranges::any_of(prefixes, is_prefix);
  const std::string name = NameVariable(variable);
  if (!input.release.Since(KedaRelease::k2_18)) {
    const std::string fix = "define it under env, which every release reads alike";
    if (has_prefix) {
      return Unreadable{
          Unreadable::Cause::kPrefixIgnored,
          fmt::format("gets {} through an envFrom prefix, which KEDA ignores before 2.18", name), fix};
    }
    return Unreadable{Unreadable::Cause::kPrefixNeededLater,
                      fmt::format("has an envFrom prefix, so KEDA 2.18 and later will not find {}", name),
                      fix};
  }
  if (has_prefix) return std::nullopt;
  return Unreadable{Unreadable::Cause::kPrefixMissing,
                    fmt::format("does not define {}, since its envFrom adds a prefix", name),
                    fmt::format("start the name with {}", Quote(prefixes.front()))};
}

std::optional<Unreadable> ExamineVariable(const RuleInput& input, std::string_view variable,
                                          const inventory::Container& container,
                                          const inventory::PodTemplate& pod,
                                          std::string_view container_field) {
  if (const inventory::Variable* defined = container.FindVariable(variable)) {
    if (!defined->from_pod) return std::nullopt;
    return Unreadable{Unreadable::Cause::kFromPod,
                      fmt::format("takes {} from a field of the running pod, which KEDA cannot read",
                                  NameVariable(variable)),
                      "give it a plain value, or take it from a Secret or ConfigMap"};
  }
  if (!container.has_env_from()) {
    return Unreadable{Unreadable::Cause::kUndefined,
                      fmt::format("does not define {}, so KEDA reads it as empty", NameVariable(variable)),
                      FixVariable(variable, container, pod, container_field)};
  }
  if (std::ranges::any_of(container.env_prefixes, &std::string::empty)) return std::nullopt;
  return ExaminePrefixes(input, variable, container.env_prefixes);
}

void CheckRead(const RuleInput& input, const Field& key, const inventory::Container& container,
               const inventory::PodTemplate& pod, Report& report) {
  const std::string source = inventory::EnvSourceField(input.subject).path().ToString();
  const std::optional<Unreadable> unreadable = ExamineVariable(input, key.string(), container, pod, source);
  if (!unreadable) return;
  Finding& finding =
      report.Add(kUndefinedVariable, key,
                 fmt::format("container {} {}", Quote(container.name), unreadable->fault), unreadable->fix);
  finding.RestsOn(container.name).RestsOn(static_cast<int>(unreadable->cause));
  const std::vector<std::string>& prefixes = container.env_prefixes;
  const auto defines_it = [&](const inventory::Container& other) {
    return other.FindVariable(key.string()) != nullptr;
  };
  // Only where nothing else can be meant: there is one prefix, and no other container has the variable.
  if (unreadable->cause == Unreadable::Cause::kPrefixMissing && IsPlainName(key.string()) &&
      std::ranges::none_of(pod.containers, defines_it) &&
      std::ranges::count(prefixes, prefixes.front()) == std::ssize(prefixes)) {
    finding.edit = Edit::Set(finding.field, prefixes.front() + std::string(key.string()));
  }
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
    Finding& finding = ReportUnknownContainer(source, pod, report);
    if (defaults::RecordedDefault(input.subject.object(), finding.field.ToString()) == source.value()) {
      finding.message += ", which it had when scalegate injected this name";
    }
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
               fmt::format("container {} lacks the triggers' variables, and {} define them differently",
                           Quote(container->name), QuoteList(rivals, "and")),
               fmt::format("set it to {}", QuoteList(rivals)))
          .RestsOn(Array(rivals.begin(), rivals.end()));
      return;
    }
  }
  for (const inventory::EnvRead& read : reads) CheckRead(input, read.key, *container, pod, report);
}

// KEDA resolves these in the container that each entry names, whatever envSourceContainerName says.
void CheckAuthenticationEnv(const RuleInput& input, const Field& reference,
                            const inventory::Authentication& source, const inventory::PodTemplate& pod,
                            Report& report) {
  for (const inventory::Authentication::EnvSource& entry : AtMost(kMaxAuthenticationEntries, source.env)) {
    const inventory::Container* first = pod.containers.empty() ? nullptr : &pod.containers.front();
    const inventory::Container* container =
        entry.container.empty() ? first : pod.FindContainer(entry.container);
    const auto add = [&](std::string_view fault, std::string fix) -> Finding& {
      Finding& finding = report.Add(
          kUndefinedVariable, reference,
          fmt::format("{} reads {}, but {}", source.key.ToString(), NameVariable(entry.variable), fault),
          std::move(fix));
      finding.basis = Basis::kCluster;
      return finding.RestsOn(container != nullptr ? container->name : entry.container)
          .RestsOn(Array{source.key.name, entry.variable});
    };
    if (first == nullptr) {
      add("the target has no pod template of its own", "read the value from a Secret with secretTargetRef");
    } else if (container == nullptr) {
      add(fmt::format("the pod template has no container {}", Quote(entry.container)),
          "correct the entry's containerName");
    } else if (const auto unreadable =
                   ExamineVariable(input, entry.variable, *container, pod, "the entry's containerName")) {
      add(fmt::format("container {} {}", Quote(container->name), unreadable->fault), unreadable->fix)
          .RestsOn(static_cast<int>(unreadable->cause));
    }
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
      CheckAuthenticationEnv(input, trigger["authenticationRef"], *source, *pod.get(), report);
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
