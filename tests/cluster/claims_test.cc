#include "cluster/claims/claims.h"

#include <set>
#include <stdexcept>

#include "resources/subject.h"
#include "tests/cluster/simulated_api.h"
#include "tests/cluster/support.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;
using Status = ClaimOutcome::Status;

constexpr const char* kSystem = "scalegate-system";
constexpr const char* kScaledObjects = "scaledobjects";

ClaimRequest RequestFor(const Value& object, const Value& old_object = Value::Null()) {
  return {std::get<inventory::Scaler>(*inventory::Summarize(KeyOf(object), object)),
          std::string(object["metadata"]["uid"].string()),
          std::string(old_object["metadata"]["resourceVersion"].string())};
}

ObjectKey Workload(const std::string& name) { return {"apps", "Deployment", "shop", name}; }

// One simulated cluster. Claims keeps no state, so one serves for any number of replicas.
struct World {
  explicit World(unsigned seed = 1) : api(seed) {}
  ~World() { api.Stop(); }

  const Value& Stored(const std::string& name) const { return api.Find(kScaledObjects, "shop", name); }
  // A cache knows a version without the object unless it holds the object.
  awaitable<ClaimOutcome> Take(ClaimRequest request) {
    std::string version = Stored(request.scaler.key.name).is_null() ? api.version() : "";
    return claims.Take(std::move(request), std::move(version), api.Now() + 4s);
  }
  Value Fresh(const std::string& name, const std::string& target = "orders") {
    return ScaledObjectOf(name, target, "uid-" + std::to_string(++uids));
  }
  Value Retargeted(const std::string& name, const std::string& target) const {
    return ScaledObjectOf(name, target, std::string(Stored(name)["metadata"]["uid"].string()));
  }

  SimulatedApi api;
  telemetry::Metrics metrics;
  Claims claims{api, kSystem, metrics};
  int uids = 0;
};

class ClaimsTest : public testing::Test, protected World {
 protected:
  ClaimOutcome Claim(const ClaimRequest& request) { return api.Finish(Take(request)); }
  // The claim of a create that is never stored.
  Status Try(const std::string& name) { return Claim(RequestFor(Fresh(name))).status; }
  void Create(const std::string& name, const std::string& target = "orders") {
    const Value object = Fresh(name, target);
    ASSERT_EQ(Claim(RequestFor(object)).status, Status::kGranted) << name;
    api.Store(kScaledObjects, object);
  }
  void Delete(const std::string& name) { api.Remove(kScaledObjects, "shop", name); }
};

TEST_F(ClaimsTest, AFirstClaimIsOneWriteInTheDocumentedFormat) {
  Create("a");
  EXPECT_EQ(api.log,
            std::vector<std::string>{"POST /apis/coordination.k8s.io/v1/namespaces/scalegate-system/leases"});
  // printf shop/apps/Deployment/orders | sha256sum | cut -c1-40
  const Value& lease = api.Find("leases", kSystem, "claim-5d872606a2826413a91f3896ed40811da5bd335b");
  EXPECT_EQ(lease["spec"]["holderIdentity"].string(), "shop/ScaledObject/a");
  EXPECT_EQ(lease["metadata"]["annotations"]["scalegate.dev/claimants"].string(),
            R"([{"group":"keda.sh","kind":"ScaledObject","name":"a","uid":"uid-1","time":")" +
                std::string(lease["spec"]["renewTime"].string()) + R"(","absentAt":"1"}])");
}

TEST_F(ClaimsTest, AStoredHolderKeepsItsWorkloadPastTheWriteWindow) {
  Create("a");
  api.RunFor(kClaimRetention - 5s);
  const ClaimOutcome outcome = Claim(RequestFor(Fresh("b")));
  EXPECT_EQ(outcome.status, Status::kHeld);
  EXPECT_EQ(outcome.holder, KeyOf(Stored("a")));
  Create("c", "billing");
}

TEST_F(ClaimsTest, AnObjectThatIsNeverStoredHoldsForTheWriteWindow) {
  ASSERT_EQ(Try("a"), Status::kGranted);
  api.RunFor(33s);
  const ClaimOutcome outcome = Claim(RequestFor(Fresh("b")));
  EXPECT_EQ(outcome.status, Status::kPending);
  EXPECT_TRUE(Mentions(outcome.cause, R"(ScaledObject "a" was just allowed)"));
  EXPECT_TRUE(Mentions(outcome.cause, "lapses in 2 s"));
  api.RunFor(1500ms);
  EXPECT_EQ(Try("b"), Status::kGranted);
}

TEST_F(ClaimsTest, DeletingRetargetingOrFinalizingFreesAtOnce) {
  Create("a");
  Delete("a");
  Create("b");
  api.Store(kScaledObjects, Retargeted("b", "billing"));
  Create("c");
  Value finalizing = Stored("c");
  finalizing.FindMutable("metadata")->Set("deletionTimestamp", "2030-01-01T00:00:00Z");
  api.Store(kScaledObjects, finalizing);
  Create("d");
}

TEST_F(ClaimsTest, RetriesAndRepeatsDoNotOutlastADeletion) {
  const Value first = Fresh("a");
  ASSERT_EQ(Claim(RequestFor(first)).status, Status::kGranted);
  ASSERT_EQ(Try("a"), Status::kGranted);
  api.Store(kScaledObjects, first);
  ASSERT_EQ(Try("a"), Status::kGranted);  // For the API server to say that it exists.
  Delete("a");
  EXPECT_EQ(Try("b"), Status::kGranted);
}

TEST_F(ClaimsTest, AnEarlierLifeDoesNotVouchForARecreatedObject) {
  const std::string lagging_version = api.version();
  Create("a");
  Delete("a");
  ASSERT_EQ(api.Finish(claims.Take(RequestFor(Fresh("a")), lagging_version, api.Now() + 4s)).status,
            Status::kGranted);
  EXPECT_EQ(Try("b"), Status::kPending);
}

TEST_F(ClaimsTest, AnUpdateHoldsUntilTheVersionThatItReplacesIsGone) {
  Create("a", "billing");
  ASSERT_EQ(Claim(RequestFor(Retargeted("a", "orders"), Stored("a"))).status, Status::kGranted);
  EXPECT_EQ(Try("b"), Status::kPending);
  api.Store(kScaledObjects, Stored("a"));
  EXPECT_EQ(Try("b"), Status::kGranted);
}

TEST_F(ClaimsTest, AResumeAndAnotherScalerExcludeEachOther) {
  for (const std::string name : {"resumes-first", "resumes-second"}) {
    Value paused = Fresh(name, name);
    paused.FindMutable("metadata")->Set("annotations", {}).Set(kPausedAnnotation, "true");
    ASSERT_EQ(Claim(RequestFor(paused)).status, Status::kGranted);
    api.Store(kScaledObjects, paused);
    std::vector requests = {RequestFor(Retargeted(name, name), Stored(name)),
                            RequestFor(Fresh("rival", name))};
    if (name == "resumes-second") std::swap(requests[0], requests[1]);
    EXPECT_EQ(Claim(requests[0]).status, Status::kGranted) << name;
    EXPECT_EQ(Claim(requests[1]).status, Status::kPending) << name;
  }
}

TEST_F(ClaimsTest, WithoutHistoryOnlyTimeFreesADeletedHolder) {
  Create("a");
  Delete("a");
  api.Compact();
  EXPECT_EQ(Try("b"), Status::kPending);
  api.RunFor(kWriteWindow);
  EXPECT_EQ(Try("b"), Status::kGranted);
}

TEST_F(ClaimsTest, AChainSharesAClaimButItsBranchesConflict) {
  const auto claim = [&](Kind kind, const char* name) {
    ClaimRequest request = RequestFor(Fresh(name, "f"));
    request.scaler.key = KeyOf(kind, "shop", name);
    return Claim(request).status;
  };
  EXPECT_EQ(claim(Kind::kFunction, "f"), Status::kGranted);
  EXPECT_EQ(claim(Kind::kHttpScaledObject, "f"), Status::kGranted);
  EXPECT_EQ(claim(Kind::kFunction, "f"), Status::kGranted);
  EXPECT_EQ(claim(Kind::kScaledObject, "f-kafka"), Status::kPending);
}

TEST_F(ClaimsTest, OnlyOneReplacementIsAllowedAndTheOldHolderStillCounts) {
  Create("a");
  const auto replace = [&](const char* name) {
    ClaimRequest request = RequestFor(Fresh(name));
    request.scaler.replaces = "a";
    return Claim(request).status;
  };
  EXPECT_EQ(replace("b"), Status::kGranted);
  EXPECT_EQ(replace("c"), Status::kPending);
  api.RunFor(kWriteWindow);
  EXPECT_EQ(Try("d"), Status::kHeld);
}

TEST_F(ClaimsTest, WhatCannotBeReadOrWrittenIsNotGranted) {
  Create("a");
  Delete("a");
  const std::pair<const char*, const char*> cases[] = {
      {"POST", "leases"}, {"GET", "leases"}, {"GET", kScaledObjects}, {"PUT", "leases"}};
  for (const auto& failing : cases) {
    api.intercept = [&](const ApiRequest& request) -> std::optional<ApiReply> {
      if (request.method != failing.first || request.path.plural != failing.second) return std::nullopt;
      return ApiReply{.status = 500, .error = "etcd is down"};
    };
    const ClaimOutcome outcome = Claim(RequestFor(Fresh("b")));
    EXPECT_EQ(outcome.status, Status::kFailed) << failing.first << " " << failing.second;
    EXPECT_TRUE(Mentions(outcome.cause, "etcd is down"));
    api.RunFor(kWriteWindow);
  }
}

// The first write of a Lease times out, and reaches the API server that much later.
class LateLeaseTest : public ClaimsTest {
 protected:
  void DelayNextWrite(const std::string& method, std::chrono::milliseconds delay) {
    api.intercept = [this, method, delay,
                     done = false](const ApiRequest& request) mutable -> std::optional<ApiReply> {
      if (request.method != method || std::exchange(done, true)) return std::nullopt;
      api.Start(SendLate(request, delay));
      return ApiReply{.error = "no answer in time"};
    };
  }

 private:
  awaitable<void> SendLate(ApiRequest request, std::chrono::milliseconds delay) {
    co_await api.Sleep(delay);
    co_await api.Send(request);
  }
};

TEST_F(LateLeaseTest, BlocksNobodyWheneverItLands) {
  for (const std::chrono::milliseconds delay : {0ms, 30ms, 60ms, 100ms, 3000ms}) {
    for (const char* method : {"POST", "PUT"}) {
      DelayNextWrite(method, delay);
      ASSERT_EQ(Try("a"), Status::kFailed);
      api.RunFor(delay + 1s);
      Create("b");
      Delete("b");
    }
    api.Remove("leases", kSystem, LeaseName(Workload("orders")));
  }
}

TEST_F(LateLeaseTest, GivesBackTheClaimOfAnEarlierAttempt) {
  ASSERT_EQ(Try("a"), Status::kGranted);
  DelayNextWrite("PUT", 0ms);
  ASSERT_EQ(Try("a"), Status::kFailed);
  api.RunFor(2s);
  EXPECT_EQ(Try("b"), Status::kPending);
}

TEST_F(ClaimsTest, AnExceptionFailsOnlyThatClaim) {
  api.intercept = [](const ApiRequest&) -> std::optional<ApiReply> { throw std::runtime_error("bug"); };
  const ClaimOutcome outcome = Claim(RequestFor(Fresh("a")));
  EXPECT_EQ(outcome.status, Status::kFailed);
  EXPECT_TRUE(Mentions(outcome.cause, "internal error (bug)"));
  api.intercept = nullptr;
  Create("a");
}

TEST_F(ClaimsTest, ALeaseInAnotherFormatIsRespectedUntilItIsOld) {
  ASSERT_EQ(Try("a"), Status::kGranted);
  Value lease = api.Find("leases", kSystem, LeaseName(Workload("orders")));
  lease.FindMutable("metadata")->Erase("annotations");
  api.Store("leases", lease);
  EXPECT_EQ(Try("b"), Status::kFailed);
  api.RunFor(kClaimRetention);
  EXPECT_EQ(Try("b"), Status::kGranted);
}

TEST_F(ClaimsTest, SweepsOldLeasesButNotOneThatIsClaimedMeanwhile) {
  for (int i = 0; i < 120; ++i) Create("old-" + std::to_string(i), "old-" + std::to_string(i));
  api.RunFor(kClaimRetention);
  Create("recent");
  const std::string renewed = LeaseName(Workload("old-7"));
  api.intercept = [&](const ApiRequest& request) {
    if (request.path.name == renewed) api.Store("leases", api.Find("leases", kSystem, renewed));
    return std::nullopt;
  };
  api.Finish(claims.Sweep());
  EXPECT_EQ(api.Count("leases"), 2U);
  EXPECT_TRUE(Mentions(metrics.Render(), "scalegate_claims_swept_total 119"));
}

// Creates, retargets and deletes one ScaledObject. An allowed write lands at once, late or never.
awaitable<void> Churn(World& world, std::string name, std::mt19937& random, int& stored) {
  const Deadline end = world.api.Now() + kClaimRetention - 60s;  // From then on, the caches keep the rule.
  while (world.api.Now() < end) {
    co_await world.api.Sleep(std::chrono::milliseconds(random() % 2 == 0 ? random() % 50 : random() % 4000));
    const Value old_object = world.Stored(name);
    if (!old_object.is_null() && random() % 2 == 0) {
      world.api.Remove(kScaledObjects, "shop", name);
      continue;
    }
    const std::string target = random() % 2 == 0 ? "orders" : "billing";
    const bool update = !old_object.is_null() && random() % 4 != 0;
    const Value object = update ? world.Retargeted(name, target) : world.Fresh(name, target);
    const Deadline given_up = world.api.Now() + 34s;
    awaitable<ClaimOutcome> claim = world.Take(RequestFor(object, update ? old_object : Value::Null()));
    const ClaimOutcome outcome = co_await std::move(claim);
    if (outcome.status != Status::kGranted || random() % 10 == 0) continue;
    co_await world.api.Sleep(
        std::chrono::milliseconds(random() % 10 == 0 ? random() % 36000 : random() % 100));
    if (world.api.Now() > given_up || (!update && !old_object.is_null())) continue;

    world.api.Store(kScaledObjects, object);
    ++stored;
    std::set<std::string_view> targets;
    for (const char* other : {"a", "b", "c", "d", "e"}) {
      const std::string_view scaled = world.Stored(other)["spec"]["scaleTargetRef"]["name"].string();
      EXPECT_TRUE(scaled.empty() || targets.insert(scaled).second) << scaled << " has two scalers";
    }
  }
}

TEST(ClaimsPropertyTest, NoInterleavingStoresTwoScalersForAWorkload) {
  int stored = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    World world(seed);
    std::mt19937 random(seed);
    std::vector<awaitable<void>> writers;
    for (const char* name : {"a", "b", "c", "d", "e"}) writers.push_back(Churn(world, name, random, stored));
    world.api.Finish(WhenAll(std::move(writers)));
  }
  EXPECT_GT(stored, 1000);  // Refusing everyone would keep the rule too.
}

}  // namespace
}  // namespace scalegate::cluster
