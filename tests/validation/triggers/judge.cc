#include "tests/validation/triggers/judge.h"

#include <algorithm>
#include <stdexcept>

#include "document/yaml/yaml.h"
#include "validation/triggers/rules.h"

namespace scalegate::triggers {

bool AdmissionResult::Denies() const {
  return std::ranges::count(findings, Severity::kDeny, &Finding::severity) > 0;
}

bool AdmissionResult::Has(std::string_view rule) const {
  return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.rule->id == rule; });
}

std::string AdmissionResult::Brief() const {
  constexpr std::string_view kPrefix = "spec.triggers";
  std::string brief;
  for (const Finding& finding : findings) {
    std::string field = finding.field.ToString();
    if (field.starts_with(kPrefix)) field.erase(0, kPrefix.size());
    if (!brief.empty()) brief += "; ";
    brief += std::string(Name(finding.severity)) + " " + std::string(finding.rule->id) + " " + field;
  }
  return brief;
}

std::string AdmissionResult::Text() const {
  std::string text;
  for (const Finding& finding : findings) text += finding.message + "; " + finding.fix + "\n";
  return text;
}

AdmissionResult Judge(const std::vector<Value>& objects, KedaVersion keda, const ScalerCatalog& catalog) {
  inventory::Inventory inventory;
  for (const Value& object : std::span(objects).first(objects.size() - 1))
    inventory.Put(KeyOf(object), object);
  inventory::ClusterView cluster(inventory, inventory::ClusterView::Coverage::kCluster);
  const Subject subject(FindJudgedKind("keda.sh", objects.back()["kind"].string()).value(), "shop",
                        objects.back());
  const validation::RuleInput input{.subject = subject,
                                    .old = nullptr,
                                    .cluster = cluster,
                                    .catalog = catalog,
                                    .offline = false,
                                    .release = ReleaseView(keda)};
  Report report;
  for (const validation::RuleSet* set : {&kTriggerRules, &kModifierRules}) {
    if (set->kinds.Contains(subject.kind())) set->check(input, report);
  }
  return {std::move(report.findings()), input.release.alike()};
}

Value KedaObject(std::string_view kind, Value spec) {
  Value metadata = Object{{"name", "orders"}};
  if (!kind.starts_with("Cluster")) metadata.Set("namespace", "shop");
  return Object{
      {"apiVersion", "keda.sh/v1alpha1"}, {"kind", kind}, {"metadata", metadata}, {"spec", std::move(spec)}};
}

Value Parsed(std::string_view yaml) {
  auto documents = ParseYaml(yaml);
  if (!documents) throw std::invalid_argument(documents.error().message + " in " + std::string(yaml));
  return documents->at(0);
}

}  // namespace scalegate::triggers
