#include "policy/policy_index.h"

#include <random>

#include <fmt/core.h>

#include "policy/policy_set.h"
#include "tests/support/findings.h"

namespace scalegate::policy {
namespace {

using Coverage = inventory::ClusterView::Coverage;
using Names = std::vector<std::string>;

constexpr const char* kKeys[] = {"a", "b", "kubernetes.io/metadata.name"};
constexpr const char* kValues[] = {"shop", "x", ""};

LabelSelector RandomSelector(std::mt19937& random) {
  LabelSelector selector;
  for (size_t count = random() % 3; count > 0; --count) {
    LabelSelector::Requirement requirement = {kKeys[random() % 3], {}, random() % 4 == 0};
    for (size_t values = random() % 3; values > 0; --values)
      requirement.values.emplace_back(kValues[random() % 3]);
    selector.requirements.push_back(requirement);
  }
  return selector;
}

Value RandomLabels(std::mt19937& random) {
  Value labels = Object();
  for (const char* key : {"a", "b"}) {
    if (random() % 3 != 0) labels.Set(key, kValues[random() % 3]);
  }
  return labels;
}

bool Selects(const LabelSelector& selector, const Value& labels) {
  return std::ranges::all_of(selector.requirements, [&](const LabelSelector::Requirement& requirement) {
    const Value& label = labels[requirement.key];
    return requirement.MetBy(label.is_null() ? std::nullopt : std::optional(label.string()));
  });
}

TEST(PolicyIndex, FindsWhatTryingEveryPolicyFinds) {
  std::mt19937 random(1);
  size_t matched = 0;
  for (int round = 0; round < 200; ++round) {
    Value namespace_labels = RandomLabels(random);
    namespace_labels.Set("kubernetes.io/metadata.name", "shop");
    const Value object = Object{{"metadata", Object{{"labels", RandomLabels(random)}}}};
    const Subject subject(Kind::kScaledObject, "shop", object);
    PolicyIndex index;
    Names expected;
    for (size_t number = 0; number < kMaxUndecided; ++number) {
      auto policy = std::make_shared<ScalingPolicy>();
      policy->name = std::to_string(number);
      policy->namespace_selector = RandomSelector(random);
      policy->object_selector = RandomSelector(random);
      if (Selects(policy->namespace_selector, namespace_labels) &&
          Selects(policy->object_selector, object["metadata"]["labels"])) {
        expected.push_back(policy->name);
      }
      index.Add(policy);
    }
    const auto names = [](const Matches& matches) {
      Names found;
      for (const ScalingPolicy* policy : matches.policies) found.push_back(policy->name);
      return found;
    };

    // Without the Namespace, none that would match is lost, and none is applied on a guess.
    inventory::Inventory inventory;
    inventory::ClusterView without(inventory, Coverage::kManifests);
    const Matches partial = index.Find(subject, without);
    const Names applied = names(partial);
    for (const std::string& name : applied) EXPECT_EQ(std::ranges::count(expected, name), 1);
    for (const std::string& name : expected) {
      EXPECT_EQ(std::ranges::count(applied, name) + std::ranges::count(partial.undecided, name), 1);
    }

    inventory.Put(KeyOf(Kind::kNamespace, "", "shop"),
                  Object{{"metadata", Object{{"labels", namespace_labels}}}});
    inventory::ClusterView with(inventory, Coverage::kManifests);
    const Matches matches = index.Find(subject, with);
    ASSERT_EQ(names(matches), expected);
    EXPECT_EQ(matches.undecided, Names());
    matched += expected.size();
  }
  EXPECT_GT(matched, 500);
}

TEST(PolicySet, NamesThePoliciesThatLackTheirNamespace) {
  const std::string documents =
      Policy("namespaceSelector: {matchLabels: {tier: a}}", "by-label") +
      Policy("namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: elsewhere, tier: a}}",
             "by-name") +
      Policy("namespaceSelector: {matchLabels: {tier: a}}, kinds: [ScaledJob]", "for-jobs") +
      Policy(R"(validations: [{name: v, expression: "'team' in namespaceObject.metadata.labels"}])",
             "reads-labels") +
      Policy("limits: {maxReplicas: 50}", "plain");
  const auto undecided = [&](std::string_view metadata) {
    return AdmitExample(documents + Scaled("", metadata), {.offline = true}).verdict.undecided_policies;
  };
  EXPECT_EQ(undecided("namespace: unknown"), (Names{"by-label", "reads-labels"}));
  EXPECT_EQ(undecided(""), Names());
}

TEST(PolicySet, FollowsChangesWhileReusingTheRest) {
  const Value object = OverBase("kind: ScaledObject").front();
  const Subject subject(Kind::kScaledObject, "shop", object);
  const inventory::Inventory inventory;
  inventory::ClusterView cluster(inventory, Coverage::kCluster);
  const PolicyInput input = {subject, Value::Null(), Value::Null(), cluster, {}};
  const auto budget = [](int replicas, std::string_view name) {
    return Policy(fmt::format("limits: {{namespaceReplicas: {}}}", replicas), name);
  };

  PolicySet policies(OverBase(budget(30, "a") + budget(20, "b") + budget(-1, "invalid")));
  EXPECT_EQ(policies.NamespaceBudget(input).value().replicas, 20);
  policies = PolicySet(OverBase(budget(30, "a") + budget(40, "b") + budget(-1, "invalid")), policies);
  EXPECT_EQ(policies.NamespaceBudget(input).value().replicas, 30);
  EXPECT_EQ(policies.skipped().size(), 1);
  policies = PolicySet(OverBase(budget(40, "b") + budget(35, "invalid")), policies);
  EXPECT_EQ(policies.NamespaceBudget(input).value().replicas, 35);
  EXPECT_EQ(policies.skipped().size(), 0);
}

}  // namespace
}  // namespace scalegate::policy
