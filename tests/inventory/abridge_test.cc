#include "inventory/abridge.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "document/json/json.h"
#include "inventory/cluster_view.h"

namespace scalegate::inventory {
namespace {

// Replaces LONG with a long text, MAP with many labels, and `MANY(x)` with many of x, numbered at each #.
Value Inflate(std::string text) {
  const auto many = [](std::string_view item) {
    std::string items;
    for (int index = 0; index < 2000; ++index) {
      items += index == 0 ? "" : ",";
      for (const char c : item) items += c == '#' ? std::to_string(index) : std::string(1, c);
    }
    return items;
  };
  for (size_t at = 0; (at = text.find("LONG")) != std::string::npos;)
    text.replace(at, 4, '"' + std::string(50'000, 'x') + '"');
  for (size_t at = 0; (at = text.find("MAP")) != std::string::npos;)
    text.replace(at, 3, many(R"("a/#": "1")"));
  for (size_t at = 0; (at = text.find("MANY(")) != std::string::npos;) {
    const size_t end = text.find(')', at);
    text.replace(at, end + 1 - at, many(text.substr(at + 5, end - at - 5)));
  }
  return *ParseJson(text);
}

class AbridgeTest : public testing::Test {
 protected:
  Summary Cache(Kind kind, const std::string& text, const std::string& name = "app") {
    Value object = Inflate(text);
    Value metadata = object["metadata"];
    metadata.Set("name", name);
    object.Set("metadata", std::move(metadata));
    const ObjectKey key = KeyOf(kind, "shop", name);
    inventory_.Put(key, object);
    return inventory_.Get(key).value();
  }

  Inventory inventory_{Inventory::Size::kBounded};
};

TEST_F(AbridgeTest, NoObjectTakesMoreThanItsShare) {
  const std::pair<Kind, const char*> objects[] = {
      {Kind::kDeployment, R"({"spec": {"template": {"spec": {"containers": [{"image": LONG}]}}}})"},
      {Kind::kDeployment, R"({"spec": {"template": {"spec": {"containers": [{"envFrom": [MANY({})]}]}}}})"},
      {Kind::kStatefulSet, R"({"spec": {"selector": {"matchLabels": {MAP}}}})"},
      {Kind::kNamespace, R"({"metadata": {"labels": {MAP}, "annotations": {"a": LONG}}})"},
      {Kind::kNode, R"({"metadata": {"labels": {MAP}}, "status": {"allocatable": {MAP}}})"},
      {Kind::kLimitRange, R"({"spec": {"limits": [{"type": "Container", "max": {MAP}}]}})"},
      {Kind::kResourceQuota, R"({"spec": {"hard": {MANY("requests.a/#": "1")}}})"},
      {Kind::kPodDisruptionBudget, R"({"spec": {"minAvailable": LONG, "selector": {"matchLabels": {MAP}}}})"},
      {Kind::kVerticalPodAutoscaler,
       R"({"spec": {"targetRef": {"name": LONG}, "resourcePolicy": {"containerPolicies": [MANY({})]}}})"},
      {Kind::kTriggerAuthentication, R"({"spec": {"env": [MANY({})], "podIdentity": {"provider": LONG}}})"},
      {Kind::kScaledObject, R"({"metadata": {"annotations": {"scalegate.dev/replaces": LONG}}, "spec": {
         "scaleTargetRef": {"name": LONG, "kind": LONG}, "triggers": [{"authenticationRef": {"name": LONG}}],
         "advanced": {"horizontalPodAutoscalerConfig": {"name": LONG}}}})"},
      {Kind::kHorizontalPodAutoscaler, R"({"spec": {"scaleTargetRef": {"name": LONG}}})"},
      {Kind::kInterceptorRoute,
       R"({"spec": {"rules": [MANY({"hosts": ["a#", "b#", "c#"], "paths": [{"value": "a"}, {"value": "b"}, {}]})]}})"},
  };
  for (const auto& [kind, text] : objects) {
    EXPECT_TRUE(IsTooLarge(Summarize(KeyOf(kind, "shop", "app"), Inflate(text)).value())) << text;
    EXPECT_FALSE(IsTooLarge(Cache(kind, text))) << text;
  }
}

TEST_F(AbridgeTest, AnOrdinaryLargeWorkloadStaysWhole) {
  Workload workload;
  workload.pod.emplace().containers.emplace_back().env.assign(300,
                                                              {"PAYMENTS_DATABASE_POOL_SIZE", 0xFFFFFFFF});
  EXPECT_FALSE(IsTooLarge(workload));
}

TEST_F(AbridgeTest, LargeScalersStillCount) {
  for (const char* name : {"a", "b"}) {
    Cache(Kind::kScaledObject,
          fmt::format(R"({{"metadata": {{"annotations": {{"scalegate.dev/replaces": LONG}}}},
      "spec": {{"scaleTargetRef": {{"name": "{}"}}, "maxReplicaCount": 7}}}})",
                      name),
          name);
  }
  EXPECT_EQ(inventory_.NamespaceReplicas("shop"), 14);
}

TEST_F(AbridgeTest, WhatPreventsADenialIsKept) {
  const Summary range = Cache(
      Kind::kLimitRange, R"({"spec": {"limits": [{"type": "Container", "max": {MAP, "memory": "1"}}]}})");
  EXPECT_TRUE(std::get<LimitRange>(range).default_requests.contains("memory"));
  const Summary source =
      Cache(Kind::kTriggerAuthentication, R"({"spec": {"env": [MANY({"parameter": "p#"})]}})");
  EXPECT_TRUE(std::get<Authentication>(source).has_unlisted_parameters);
  const Summary vertical = Cache(Kind::kVerticalPodAutoscaler,
                                 R"({"spec": {"resourcePolicy": {"containerPolicies": [MANY({})]}}})");
  EXPECT_FALSE(std::get<VerticalScaler>(vertical).policies.empty());
}

TEST_F(AbridgeTest, APlaceholderIsNeitherFoundNorAbsentUntilItIsRead) {
  Cache(Kind::kNamespace, R"({"metadata": {"labels": {MAP}}})", "shop");
  ClusterView view(inventory_, ClusterView::Coverage::kCluster);
  const Lookup<Namespace> lookup = view.FindNamespace("shop");
  EXPECT_TRUE(lookup.found == nullptr && !lookup.absent);
  const Read read = view.PendingReads(false).at(0);
  EXPECT_FALSE(view.Confirm(read));
  view.MarkUnreadable(read);
  EXPECT_TRUE(view.FindTooLarge() == read.key);

  view.Refresh(read, {Namespace{read.key, {{"tier", "shared"}}, {}}});
  EXPECT_EQ(view.FindNamespace("shop").found->labels.at("tier"), "shared");
  EXPECT_FALSE(view.FindTooLarge());
}

}  // namespace
}  // namespace scalegate::inventory
