#include "cluster/cache/watch_cache.h"

#include <algorithm>
#include <stdexcept>

#include "cluster/client/live_reader.h"
#include "cluster/permissions.h"
#include "tests/cluster/simulated_api.h"
#include "tests/cluster/support.h"

namespace scalegate::cluster {
namespace {

using namespace std::chrono_literals;

class WatchCacheTest : public testing::Test {
 protected:
  ~WatchCacheTest() override { api_.Stop(); }

  void Start() {
    api_.Start(
        cache_.Run([this](std::span<const Value> policies) { published_.push_back(policies.size()); }));
    api_.RunFor(1s);
  }
  // Answers with `status` the requests for `plural` whose query holds `query`.
  void Refuse(const std::string& plural, int status, const std::string& query = "") {
    api_.intercept = [=](const ApiRequest& request) -> std::optional<ApiReply> {
      if (request.path.plural != plural || !Mentions(request.query, query)) return std::nullopt;
      return ApiReply{.status = status, .error = "HTTP " + std::to_string(status)};
    };
  }
  void Add(const std::string& name) { api_.Store("scaledobjects", ScaledObjectOf(name, name)); }
  bool Has(const std::string& name) const {
    return cache_.inventory().Get(KeyOf(Kind::kScaledObject, "shop", name)).has_value();
  }
  ptrdiff_t Requests(const std::string& part) const {
    return std::ranges::count_if(
        api_.log, [&](const std::string& line) { return line.find(part) != std::string::npos; });
  }

  SimulatedApi api_;
  telemetry::Metrics metrics_;
  WatchCache cache_{api_, metrics_};
  std::vector<size_t> published_;
};

TEST_F(WatchCacheTest, IsReadyOnlyOnceEveryPageOfEveryKindIsIn) {
  for (int i = 0; i < 250; ++i) Add("app-" + std::to_string(i));
  Refuse("scaledobjects", 410, "continue=200");
  Start();
  EXPECT_EQ(cache_.WhyNotReady(), "scaledobjects.keda.sh have not been listed yet: HTTP 410");
  api_.intercept = nullptr;
  api_.RunFor(5s);
  EXPECT_EQ(cache_.WhyNotReady(), "");
  EXPECT_EQ(cache_.inventory().size(), 250U);
}

TEST_F(WatchCacheTest, StaysReadyOnAQuietClusterWithoutBookmarksOrRelists) {
  Start();
  for (int i = 0; i < 60; ++i) {
    api_.RunFor(5s);
    ASSERT_TRUE(cache_.ready());
  }
  EXPECT_EQ(Requests("/scaledobjects?limit=100"), 1);
}

TEST_F(WatchCacheTest, FallsBehindWhileWatchesAreSilentAndThenCatchesUp) {
  Add("old");
  Start();
  api_.silent_watches = true;
  api_.Remove("scaledobjects", "shop", "old");
  Add("new");
  api_.Compact();
  api_.RunFor(kMaxCacheLag - 5s);
  EXPECT_TRUE(cache_.ready());
  api_.RunFor(6s);
  EXPECT_TRUE(Mentions(cache_.WhyNotReady(), "more than 120 s behind"));
  EXPECT_TRUE(Mentions(metrics_.Render(), "scalegate_cache_ready 0"));
  EXPECT_TRUE(Has("old"));

  api_.silent_watches = false;
  api_.RunFor(20s);
  EXPECT_TRUE(cache_.ready());
  EXPECT_FALSE(Has("old"));
  EXPECT_TRUE(Has("new"));
}

TEST_F(WatchCacheTest, ResumesWithoutAListAndWithoutHammering) {
  // A 200 that ends at once is no proof that the cache is current.
  Start();
  for (const int status : {0, 200, 429, 503}) {
    Refuse("scaledobjects", status, status == 200 ? "watch" : "");
    api_.log.clear();
    api_.RunFor(kMaxCacheLag + 50s);
    EXPECT_FALSE(cache_.ready()) << status;
    EXPECT_LT(Requests("/scaledobjects"), status == 200 ? 100 : 50) << status;
    Add(std::to_string(status));
    api_.intercept = nullptr;
    api_.RunFor(10s);
    EXPECT_TRUE(cache_.ready()) << status;
    EXPECT_TRUE(Has(std::to_string(status)));
    EXPECT_EQ(Requests("/scaledobjects?limit=100"), 0) << status;
  }
}

TEST_F(WatchCacheTest, ListsAgainWhenItsVersionIsRefused) {
  Start();
  for (const int status : {400, 500, 504}) {
    Refuse("scaledobjects", status, "resourceVersion=" + api_.version() + "&");
    api_.RunFor(50s);
    Add(std::to_string(status));
    api_.RunFor(kMaxCacheLag);
    EXPECT_TRUE(cache_.ready()) << status;
    EXPECT_TRUE(Has(std::to_string(status)));
  }
}

TEST_F(WatchCacheTest, ListsAgainAfterEtcdIsRestored) {
  Add("kept");
  const std::string backup = api_.version();
  Start();
  for (int i = 0; i < 20; ++i) Add("lost");
  Refuse("scaledobjects", 0);
  api_.RunFor(50s);
  ASSERT_TRUE(Has("lost"));

  api_.Restore(backup);
  Add("new");
  api_.intercept = nullptr;
  api_.RunFor(10s);
  EXPECT_TRUE(Has("kept"));
  EXPECT_FALSE(Has("lost"));
  EXPECT_TRUE(Has("new"));
}

TEST_F(WatchCacheTest, OutlivesAnExceptionFromAStoredObject) {
  api_.Start(cache_.Run([](std::span<const Value>) { throw std::runtime_error("bug"); }));
  api_.RunFor(1s);
  api_.Store("scalingpolicies", Object{{"metadata", Object{{"name", "a"}}}});
  api_.RunFor(1s);
  api_.Remove("scalingpolicies", "", "a");
  api_.RunFor(1s);
  EXPECT_TRUE(cache_.ready());
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(errors_total{resource="scalingpolicies.scalegate.dev"} 3)"));
}

TEST_F(WatchCacheTest, AnExceptionInALiveReadSkipsThatRead) {
  api_.intercept = [](const ApiRequest&) -> std::optional<ApiReply> { throw std::runtime_error("bug"); };
  inventory::ClusterView view(cache_.inventory(), inventory::ClusterView::Coverage::kCluster);
  view.FindNamespace("shop");
  LiveReader reader(api_, metrics_);
  MemoryPool pool;
  MemoryPool::Share memory(pool);
  api_.Finish(reader.ReadLive(view.PendingReads(false), view, memory, api_.Now() + 4s));
  EXPECT_FALSE(view.FindNamespace("shop").absent);
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_lookups_total{result="failed"} 1)"));
}

TEST_F(WatchCacheTest, LargeLiveReadsShareOnePool) {
  const Object annotations = {{"note", std::string(MemoryPool::kBytes * 2 / 3, 'x')}};
  api_.Store("namespaces", Object{{"metadata", Object{{"name", "large"}, {"annotations", annotations}}}});
  api_.Store("namespaces", Object{{"metadata", Object{{"name", "small"}}}});
  LiveReader reader(api_, metrics_);
  MemoryPool pool;
  const auto reads = [&](const char* name, MemoryPool::Share& memory) {
    inventory::ClusterView view(cache_.inventory(), inventory::ClusterView::Coverage::kCluster);
    view.FindNamespace(name);
    api_.Finish(reader.ReadLive(view.PendingReads(false), view, memory, api_.Now() + 4s));
    EXPECT_NE(view.FindTooLarge().has_value(), view.FindNamespace(name).found != nullptr);
    return !view.FindTooLarge();
  };
  MemoryPool::Share second(pool);
  {
    MemoryPool::Share first(pool);
    EXPECT_TRUE(reads("large", first));
    EXPECT_FALSE(reads("large", second));
    EXPECT_TRUE(reads("small", second));
  }
  EXPECT_TRUE(reads("large", second));
}

TEST_F(WatchCacheTest, NamesAMissingNamespaceAtStart) {
  api_.Store("namespaces", Object{{"metadata", Object{{"name", "present"}}}});
  api_.intercept = [](const ApiRequest& request) -> std::optional<ApiReply> {
    if (request.method == "GET") return std::nullopt;
    return ApiReply{201, Object{{"status", Object{{"allowed", true}}}}};
  };
  for (const std::string ns : {"present", "absent"}) {
    testing::internal::CaptureStderr();
    api_.Finish(ReportMissingPermissions(api_, ns, true, metrics_));
    const std::string log = testing::internal::GetCapturedStderr();
    EXPECT_EQ(log.find("does not exist") != std::string::npos, ns == "absent") << log;
  }
}

TEST_F(WatchCacheTest, FollowsACrdThatComesAndGoes) {
  Refuse("scaledobjects", 404);
  Start();
  api_.RunFor(2 * kMaxCacheLag);
  EXPECT_TRUE(cache_.ready());
  Add("orders");
  api_.intercept = nullptr;
  api_.RunFor(5s);
  EXPECT_TRUE(Has("orders"));
  Refuse("scaledobjects", 404);
  api_.RunFor(50s);
  EXPECT_FALSE(Has("orders"));
  EXPECT_TRUE(cache_.ready());
}

TEST_F(WatchCacheTest, ServesWithoutAForbiddenKindThatCanBeSkipped) {
  Refuse("nodes", 403);
  Start();
  api_.RunFor(2 * kMaxCacheLag);
  EXPECT_TRUE(cache_.ready());
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_cache_forbidden{resource="nodes"} 1)"));
  api_.intercept = nullptr;
  api_.RunFor(40s);
  EXPECT_TRUE(Mentions(metrics_.Render(), R"(scalegate_cache_forbidden{resource="nodes"} 0)"));
}

TEST_F(WatchCacheTest, DoesNotServeWithoutItsPolicies) {
  Refuse("scalingpolicies", 403);
  Start();
  EXPECT_EQ(cache_.WhyNotReady(), "scalingpolicies.scalegate.dev have not been listed yet: HTTP 403");
}

TEST_F(WatchCacheTest, PollsSlowlyWhatItMayListButNotWatch) {
  Refuse("scaledobjects", 403, "watch");
  Start();
  api_.RunFor(300s);
  Add("orders");
  api_.RunFor(35s);
  EXPECT_TRUE(Has("orders"));
  EXPECT_LT(Requests("/scaledobjects?limit=100"), 25);
}

TEST_F(WatchCacheTest, PublishesOnlyWholeSetsOfPolicies) {
  const auto add = [&](int number) {
    Value policy;
    policy.Set("metadata", {}).Set("name", std::to_string(number));
    api_.Store("scalingpolicies", policy);
  };
  for (int i = 0; i < 150; ++i) add(i);
  Start();
  add(150);
  api_.RunFor(1s);
  EXPECT_EQ(published_, (std::vector<size_t>{150, 151}));

  // While one set is compiled, the cache goes on, and further changes are gathered.
  api_.blocking_time = 10s;
  for (int i = 0; i < 5; ++i) {
    api_.Remove("scalingpolicies", "", std::to_string(i));
    Add(std::to_string(i));
    api_.RunFor(1s);
    EXPECT_TRUE(Has(std::to_string(i)));
  }
  api_.RunFor(30s);
  EXPECT_EQ(published_, (std::vector<size_t>{150, 151, 150, 146}));
}

TEST_F(WatchCacheTest, IsNotReadyUntilItsPoliciesAreCompiled) {
  api_.blocking_time = 5s;
  Start();
  EXPECT_EQ(cache_.WhyNotReady(), "the policies have not been compiled yet");
  api_.RunFor(5s);
  EXPECT_TRUE(cache_.ready());
}

}  // namespace
}  // namespace scalegate::cluster
