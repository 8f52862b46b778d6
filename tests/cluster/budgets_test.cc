#include "cluster/claims/budgets.h"

#include <list>
#include <map>

#include "inventory/ceiling.h"
#include "tests/cluster/simulated_api.h"
#include "tests/cluster/support.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;
using Status = ClaimOutcome::Status;

constexpr const char* kScaledObjects = "scaledobjects";
constexpr int64_t kBudget = 100;

// A namespace with a budget, and three replicas whose caches see none of its writes.
struct Shop {
  explicit Shop(unsigned seed = 1) : api(seed) {
    for (int i = 0; i < 3; ++i) replicas.emplace_back(api, "scalegate-system", cache, metrics);
  }
  ~Shop() { api.Stop(); }

  const Value& Stored(const std::string& name) const { return api.Find(kScaledObjects, "shop", name); }

  // An update if one of that name is stored, and otherwise a create.
  Value Scaler(const std::string& name, int64_t max, const std::string& target = "") {
    const std::string uid(Stored(name)["metadata"]["uid"].string());
    Value object =
        ScaledObjectOf(name, target.empty() ? name : target, uid.empty() ? std::to_string(++writes) : uid);
    object.FindMutable("spec")->Set("maxReplicaCount", max);
    return object;
  }
  BudgetRequest RequestFor(const Value& object) const {
    const ObjectKey key = KeyOf(object);
    const Subject subject(Kind::kScaledObject, "shop", object);
    const Value& stored = Stored(key.name);
    std::optional<Subject> old;
    if (!stored.is_null()) old.emplace(Kind::kScaledObject, "shop", stored);
    return {{inventory::CountedScaler(subject).value(), std::string(object["metadata"]["uid"].string()),
             std::string(stored["metadata"]["resourceVersion"].string())},
            budget,
            inventory::MostAddedToSum(subject, old)};
  }
  const Value& Lease() const { return api.Find("leases", "scalegate-system", "budget-shop"); }
  awaitable<ClaimOutcome> Reserve(const Value& object) {
    return std::next(replicas.begin(), ++writes % 3)
        ->Reserve(RequestFor(object), api.version(), api.Now() + 4s);
  }

  SimulatedApi api;
  telemetry::Metrics metrics;
  inventory::Inventory cache;
  std::list<Budgets> replicas;
  int64_t budget = kBudget;
  int writes = 0;
};

class BudgetsTest : public testing::Test, protected Shop {
 protected:
  // The write is never stored.
  Status Try(const std::string& name, int64_t max) { return api.Finish(Reserve(Scaler(name, max))).status; }
  void Write(const std::string& name, int64_t max, const std::string& target = "") {
    const Value object = Scaler(name, max, target);
    ASSERT_EQ(api.Finish(Reserve(object)).status, Status::kGranted) << name;
    api.Store(kScaledObjects, object);
  }
};

TEST_F(BudgetsTest, ListsNothingWhileThereIsRoomAndThenDeniesWithTheExactSum) {
  Write("a", 60);
  Write("b", 30);
  Write("b", 40);
  EXPECT_EQ(api.log.size(), 6U);
  const ClaimOutcome outcome = api.Finish(Reserve(Scaler("c", 1)));
  EXPECT_EQ(outcome.status, Status::kHeld);
  EXPECT_EQ(outcome.total, 101);
}

TEST_F(BudgetsTest, DeletingOrLoweringFreesAtOnce) {
  Write("a", 100);
  api.Remove(kScaledObjects, "shop", "a");
  Write("b", 100);
  api.Store(kScaledObjects, Scaler("b", 40));
  Write("c", 60);
  EXPECT_EQ(Try("d", 1), Status::kHeld);
}

TEST_F(BudgetsTest, AWorkloadCountsOnce) {
  Write("a", 80, "orders");
  Write("b", 100, "orders");
  EXPECT_EQ(Try("c", 1), Status::kHeld);
}

TEST_F(BudgetsTest, AScalerCannotJoinAWorkloadWhileItsOnlyOneLeaves) {
  Write("mover", 100, "first");
  EXPECT_EQ(api.Finish(Reserve(Scaler("mover", 100, "second"))).status, Status::kGranted);
  EXPECT_EQ(api.Finish(Reserve(Scaler("joiner", 100, "first"))).status, Status::kPending);
}

TEST_F(BudgetsTest, RecountsAfterAReplicaOfTheLastReleaseHasWrittenTheTotal) {
  Value terminating = Scaler("a", 60);
  terminating.FindMutable("metadata")->Set("deletionTimestamp", "2030-01-01T00:00:00Z");
  api.Store(kScaledObjects, terminating);
  // That release leaves out "a", and could record a claimant without a name.
  const std::string time = FormatTimestamp(api.WallNow());
  const Value nameless = Object{{"group", "keda.sh"}, {"kind", "ScaledObject"}, {"time", time}, {"max", 1}};
  Value pending = nameless;
  pending.Set("name", "b");
  pending.Set("max", 30);
  pending.Set("target", Array{"apps", "Deployment", "b"});
  const Value annotations =
      Object{{"scalegate.dev/total", "31"}, {"scalegate.dev/claimants", ToJson(Array{nameless, pending})}};
  api.Store("leases", Object{{"metadata", Object{{"namespace", "scalegate-system"},
                                                 {"name", "budget-shop"},
                                                 {"annotations", annotations}}},
                             {"spec", Object{{"renewTime", time}}}});
  EXPECT_EQ(Try("c", 11), Status::kPending);
  EXPECT_EQ(Try("c", 10), Status::kGranted);
  EXPECT_EQ(Lease()["metadata"]["annotations"]["scalegate.dev/total"].string(), "100");
}

TEST_F(BudgetsTest, AnObjectWithoutANameLeavesNoLease) {
  EXPECT_EQ(api.Finish(Reserve(Scaler("", 1, "ghost"))).status, Status::kFailed);
  EXPECT_TRUE(Lease().is_null());
}

TEST(ClaimLease, HoldsTheMostClaimantsWhateverTheirObjectsSay) {
  for (const std::string& text : {std::string(253, 'a'), std::string(253, '"'), std::string(140'000, 'a')}) {
    Claimant claimant;
    claimant.uid = std::string(36, 'u');
    claimant.absent_at = std::string(20, '9');
    inventory::Scaler& scaler = claimant.scaler;
    scaler.key = KeyOf(Kind::kHorizontalPodAutoscaler, "shop", std::string(253, 'a'));
    scaler.target = {text, text, "shop", text};
    scaler.hpa_name = scaler.http_owner = scaler.scaled_object = scaler.replaces = text;
    scaler.ceiling = INT32_MAX;
    for (const ClaimRecord& record :
         {ClaimRecord{BudgetKey("shop"), std::vector(kMaxBudgetClaimants, claimant)},
          ClaimRecord{scaler.target, std::vector(kMaxWorkloadClaimants, claimant)}}) {
      const Result<Value> lease = MakeLease(record);
      ASSERT_TRUE(lease) << lease.error().message;
      size_t bytes = 0;
      for (const Member& annotation : (*lease)["metadata"]["annotations"].members())
        bytes += annotation.key.size() + annotation.value.string().size();
      EXPECT_LE(bytes, 256U << 10);
      EXPECT_EQ(ReadLease(*lease, record.subject).value().claimants.size(), record.claimants.size());
    }
  }
}

TEST_F(BudgetsTest, AWriteThatIsNeverStoredMayBeRetriedAndHoldsForTheWriteWindow) {
  EXPECT_EQ(Try("a", 100), Status::kGranted);
  EXPECT_EQ(Try("a", 90), Status::kGranted);
  EXPECT_EQ(Try("b", 10), Status::kPending);
  api.RunFor(kWriteWindow);
  EXPECT_EQ(Try("b", 100), Status::kGranted);
}

awaitable<void> Release(Budgets& budgets, ClaimRequest request, WallTime time) {
  const Executor executor = co_await boost::asio::this_coro::executor;
  budgets.Release(executor, request, time);
}

TEST_F(BudgetsTest, AReleasedClaimHoldsNothing) {
  const Value object = Scaler("a", 100);
  api.Finish(Release(replicas.front(), RequestFor(object), api.Finish(Reserve(object)).time));
  api.RunFor(1s);
  EXPECT_EQ(Try("b", 100), Status::kGranted);
}

TEST_F(BudgetsTest, StartsFromTheCacheOnceTheLeaseIsOld) {
  Write("a", 95);
  cache.Put(KeyOf(Stored("a")), Stored("a"));
  api.RunFor(kClaimRetention + 1s);
  EXPECT_EQ(Try("b", 10), Status::kHeld);
}

TEST_F(BudgetsTest, ALongRunOfWritesKeepsTheLeaseSmall) {
  budget = 1000;
  for (int i = 0; i < 210; ++i) Write(std::to_string(i), 1);
  const ClaimRecord record = *ReadLease(Lease(), BudgetKey("shop"));
  EXPECT_EQ(record.claimants.size(), 10U);
  EXPECT_EQ(record.total, 210);
}

TEST_F(BudgetsTest, WhatCannotBeCountedIsNotGranted) {
  Write("a", 100);
  api.intercept = [](const ApiRequest& request) -> std::optional<ApiReply> {
    if (request.path.plural != kScaledObjects) return std::nullopt;
    return ApiReply{.status = 500, .error = "etcd is down"};
  };
  const ClaimOutcome outcome = api.Finish(Reserve(Scaler("b", 1)));
  EXPECT_EQ(outcome.status, Status::kFailed);
  EXPECT_TRUE(outcome.is_overloaded);
}

constexpr int kWriters = 8;

// Creates, resizes, retargets and deletes one ScaledObject. An allowed write lands at once, late or never.
awaitable<void> Churn(Shop& shop, std::string name, std::mt19937& random, int& stored) {
  const Deadline end = shop.api.Now() + 120s;
  while (shop.api.Now() < end) {
    co_await shop.api.Sleep(std::chrono::milliseconds(random() % 2 == 0 ? random() % 50 : random() % 6000));
    if (!shop.Stored(name).is_null() && random() % 3 == 0) {
      shop.api.Remove(kScaledObjects, "shop", name);
      continue;
    }
    const int64_t max = 1 + static_cast<int64_t>(random() % 40);
    const Value object = shop.Scaler(name, max, std::to_string(random() % 6));
    const Deadline given_up = shop.api.Now() + 34s;
    if (shop.RequestFor(object).increase > 0) {
      const ClaimOutcome outcome = co_await shop.Reserve(object);
      if (outcome.status != Status::kGranted || random() % 20 == 0) continue;
    }
    co_await shop.api.Sleep(
        std::chrono::milliseconds(random() % 10 == 0 ? random() % 36000 : random() % 100));
    if (shop.api.Now() > given_up) continue;

    shop.api.Store(kScaledObjects, object);
    ++stored;
    int64_t sum = 0;
    std::map<std::string_view, int64_t> highest;
    for (int i = 0; i < kWriters; ++i) {
      const Value& spec = shop.Stored(std::to_string(i))["spec"];
      int64_t& of_target = highest[spec["scaleTargetRef"]["name"].string()];
      of_target = std::max(of_target, spec["maxReplicaCount"].integer().value_or(0));
    }
    for (const auto& [target, of_target] : highest) sum += of_target;
    EXPECT_LE(sum, kBudget);
  }
}

TEST(BudgetsPropertyTest, NoInterleavingPassesTheBudget) {
  int stored = 0;
  for (unsigned seed = 0; seed < 10; ++seed) {
    SCOPED_TRACE(seed);
    Shop shop(seed);
    std::mt19937 random(seed);
    std::vector<awaitable<void>> writers;
    for (int i = 0; i < kWriters; ++i) writers.push_back(Churn(shop, std::to_string(i), random, stored));
    shop.api.Finish(WhenAll(std::move(writers)));
  }
  EXPECT_GT(stored, 300);  // Refusing everyone would keep the budget too.
}

}  // namespace
}  // namespace scalegate::cluster
