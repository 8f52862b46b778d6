#include "inventory/inventory.h"

#include <algorithm>
#include <random>
#include <set>
#include <utility>

#include <gtest/gtest.h>

#include "document/json/json.h"
#include "inventory/cluster_view.h"

namespace scalegate::inventory {
namespace {

ObjectKey DeploymentKey(std::string ns, std::string name) {
  return {"apps", "Deployment", std::move(ns), std::move(name)};
}

Scaler MakeScaler(const std::string& ns, const std::string& name, const std::string& target, int64_t max) {
  Scaler scaler;
  scaler.key = KeyOf(Kind::kScaledObject, ns, name);
  scaler.target = DeploymentKey(ns, target);
  scaler.ceiling = max;
  return scaler;
}

TEST(Inventory, ReturnsAWorkloadAsItWasPut) {
  Inventory inventory;
  inventory.Put(DeploymentKey("shop", "orders"),
                *ParseJson(R"({"spec": {"replicas": 300, "template": {"spec": {
    "nodeSelector": {"gpu": "a100"},
    "initContainers": [{"name": "proxy", "restartPolicy": "Always"}],
    "containers": [{"name": "app", "envFrom": [{}], "env": [{"name": "A", "value": "1"}, {"name": "B", "value": "2"}],
                    "resources": {"requests": {"cpu": 0.5}, "limits": {"cpu": "2", "memory": "64Gi"}}}]}}}})"));
  const Workload workload = std::get<Workload>(inventory.Get(DeploymentKey("shop", "orders")).value());
  EXPECT_EQ(workload.key.name, "orders");
  EXPECT_EQ(workload.replicas, 300);
  EXPECT_EQ(workload.pod.value().node_selector.at("gpu"), "a100");
  EXPECT_TRUE(workload.pod->init_containers.at(0).is_sidecar);
  const Container& app = workload.pod->containers.at(0);
  EXPECT_TRUE(app.has_env_from());
  EXPECT_NE(app.FindVariable("A")->definition, app.FindVariable("B")->definition);
  EXPECT_EQ(app.requests.at("cpu").ToString(), "500m");
  EXPECT_EQ(app.requests.at("memory").ToString(), "64Gi");
}

TEST(Inventory, ARelistDropsOnlyItsOwnKind) {
  Inventory inventory;
  inventory.Put(MakeScaler("shop", "kept", "a", 1));
  inventory.Put(MakeScaler("shop", "gone", "b", 2));
  inventory.Put(DeploymentKey("shop", "a"), Object());
  const uint64_t mark = inventory.Mark();
  inventory.Put(MakeScaler("shop", "kept", "a", 1));
  inventory.EraseOlder("keda.sh", "ScaledObject", mark);
  EXPECT_EQ(inventory.size(), 2U);
  EXPECT_EQ(inventory.NamespaceReplicas("shop"), 1);
}

TEST(Inventory, IndexAndSumsAgreeWithAScan) {
  std::mt19937 random(1);
  const auto pick = [&](unsigned choices) { return std::to_string(random() % choices); };
  Inventory inventory;
  std::map<ObjectKey, Scaler> model;
  for (int step = 0; step < 2000; ++step) {
    const Scaler scaler = MakeScaler(pick(2), pick(8), pick(4), static_cast<int64_t>(random() % 9));
    if (random() % 3 == 0) {
      inventory.Erase(scaler.key);
      model.erase(scaler.key);
    } else {
      inventory.Put(scaler);
      model[scaler.key] = scaler;
    }
    std::set<ObjectKey> expected;
    std::map<std::string, int64_t> highest;
    for (const auto& [key, each] : model) {
      if (each.target == scaler.target) expected.insert(key);
      if (key.ns == scaler.key.ns)
        highest[each.target.name] = std::max(highest[each.target.name], each.ceiling);
    }
    std::set<ObjectKey> found;
    inventory.VisitScalersOf(scaler.target,
                             [&](Summary&& summary) { return found.insert(KeyOf(summary)).second; });
    ASSERT_TRUE(found == expected) << step;
    int64_t sum = 0;
    for (const auto& [workload, max] : highest) sum += max;
    ASSERT_EQ(inventory.NamespaceReplicas(scaler.key.ns), sum) << step;

    const Scaler asking = MakeScaler(scaler.key.ns, pick(8), pick(4), 0);
    highest.clear();
    for (const auto& [key, each] : model) {
      if (key.ns == asking.key.ns && key != asking.key)
        highest[each.target.name] = std::max(highest[each.target.name], each.ceiling);
    }
    const RestOfNamespace rest = inventory.SumWithout(asking);
    ASSERT_EQ(rest.same_workload, std::exchange(highest[asking.target.name], 0)) << step;
    sum = 0;
    for (const auto& [workload, max] : highest) sum += max;
    ASSERT_EQ(rest.other_workloads, sum) << step;
    ASSERT_EQ(rest.is_stored, model.contains(asking.key)) << step;
  }
}

TEST(Inventory, FindsTheNodesThatHaveEveryLabel) {
  std::mt19937 random(1);
  const auto some_labels = [&] {
    Labels labels;
    for (const char* key : {"os", "zone", "gpu"}) {
      if (random() % 4 != 0) labels[key] = std::to_string(random() % 2);
    }
    return labels;
  };
  Inventory inventory;
  std::vector<Labels> nodes;
  for (int index = 0; index < 60; ++index) {
    inventory.Put(Node{{"", "Node", "", std::to_string(index)}, nodes.emplace_back(some_labels()), {}, true});
  }
  for (int round = 0; round < 100; ++round) {
    const Labels selector = some_labels();
    int found = 0;
    inventory.VisitNodes(selector, [&](Summary&& summary) {
      ++found;
      return std::ranges::includes(std::get<Node>(summary).labels, selector);
    });
    ASSERT_EQ(found, std::ranges::count_if(nodes, [&](const Labels& labels) {
                return std::ranges::includes(labels, selector);
              }));
  }
}

TEST(ClusterView, AFailedReadLeavesAMissUnknown) {
  const Inventory inventory;
  ClusterView view(inventory, ClusterView::Coverage::kCluster);
  const ObjectKey key = KeyOf(Kind::kTriggerAuthentication, "shop", "kafka");
  EXPECT_TRUE(view.FindAuthentication(key).absent);
  EXPECT_TRUE(view.LimitRanges("shop"));
  for (const Read& read : view.PendingReads(false)) view.MarkUnreadable(read);
  EXPECT_FALSE(view.FindAuthentication(key).absent);
  EXPECT_FALSE(view.LimitRanges("shop"));
  EXPECT_TRUE(view.PendingReads(true).empty());
}

TEST(ClusterView, BoundsTheReadsOfOneObject) {
  const Inventory inventory;
  ClusterView view(inventory, ClusterView::Coverage::kCluster);
  for (int index = 0; index < 1000; ++index)
    view.FindAuthentication(KeyOf(Kind::kTriggerAuthentication, "shop", std::to_string(index)));
  EXPECT_EQ(view.PendingReads(false).size(), 64U);
}

TEST(ClusterView, ForManifestsASearchIsAReadLikeAnyOther) {
  Inventory inventory;
  ClusterView view(inventory, ClusterView::Coverage::kManifests);
  const ObjectKey workload = KeyOf(Kind::kDeployment, "shop", "orders");
  EXPECT_TRUE(view.VerticalScalersOf(workload)->empty());
  EXPECT_TRUE(view.Quotas("shop").empty());
  const std::vector<Read> reads = view.PendingReads(false);
  ASSERT_EQ(reads.size(), 2U);
  EXPECT_EQ(reads[0].key, KeyOf(Kind::kVerticalPodAutoscaler, "shop", ""));
  EXPECT_EQ(reads[1].key, KeyOf(Kind::kResourceQuota, "shop", ""));

  inventory.Put(VerticalScaler{KeyOf(Kind::kVerticalPodAutoscaler, "shop", "sizer"), workload, {}});
  for (const Read& read : reads) view.Confirm(read);
  EXPECT_EQ(view.VerticalScalersOf(workload)->size(), 1U);
  EXPECT_TRUE(view.PendingReads(true).empty());
}

TEST(ClusterView, VerticalScalersAreReadLiveOnlyForAFinding) {
  const Inventory inventory;
  ClusterView view(inventory, ClusterView::Coverage::kCluster);
  const ObjectKey workload = KeyOf(Kind::kDeployment, "shop", "orders");
  EXPECT_TRUE(view.VerticalScalersOf(workload)->empty());
  EXPECT_TRUE(view.Quotas("shop").empty());
  EXPECT_TRUE(view.PendingReads(false).empty());
  const std::vector<Read> reads = view.PendingReads(true);
  ASSERT_EQ(reads.size(), 1U);

  const ObjectKey key = KeyOf(Kind::kVerticalPodAutoscaler, "shop", "sizer");
  view.Refresh(reads[0], {VerticalScaler{key, KeyOf(Kind::kDeployment, "shop", "other"), {}},
                          VerticalScaler{key, workload, {}}});
  EXPECT_EQ(view.VerticalScalersOf(workload)->size(), 1U);
}

}  // namespace
}  // namespace scalegate::inventory
