// The server, a server whose cache lags, and the audit must deny the same things.

#include <algorithm>
#include <map>
#include <set>

#include <gtest/gtest.h>

#include "admission/audit.h"
#include "admission/read_loop.h"
#include "policy/policy_set.h"
#include "tests/support/all_fixtures.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::admission {
namespace {

using inventory::ClusterView;
using Denials = std::set<std::string>;

Denials DenialsOf(const std::vector<Finding>& findings) {
  Denials denials;
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::kDeny)
      denials.insert(std::string(finding.rule->id) + " " + finding.field.ToString());
  }
  return denials;
}

// The state of a case, as an API server holds it, and the object to create.
class Cluster {
 public:
  explicit Cluster(const Fixture& fixture)
      : object_(Admit(fixture.objects, fixture.options).stored), key_(KeyOf(object_)) {
    std::vector<Value> policies;
    for (const Value& stored : std::span(fixture.objects).first(fixture.objects.size() - 1)) {
      objects_[KeyOf(stored)] = stored;
      truth_.Put(KeyOf(stored), stored);
      if (KeyOf(stored).Is(Kind::kScalingPolicy)) policies.push_back(stored);
    }
    policies_ = policy::PolicySet(policies);
    settings_.now = fixture.options.now;
    settings_.keda = fixture.options.keda;
  }

  size_t size() const { return objects_.size(); }

  // With a cache that has yet to see the stored object of that index.
  Denials Serve(std::optional<size_t> unseen = std::nullopt) {
    inventory::Inventory cache;
    size_t index = 0;
    for (const auto& [key, object] : objects_) {
      if (index++ != unseen) cache.Put(key, object);
    }
    ClusterView view(cache, ClusterView::Coverage::kCluster);
    Verdict verdict;
    ReadLoop([&] {
      verdict = Validate({FindKind(key_.group, key_.kind).value(), key_.ns, object_}, settings_, view);
      return verdict.reads;
    }).Run([&](const ReadLoop::Reads& reads) { ReadLive(reads, view); });
    return DenialsOf(verdict.findings);
  }

  Denials Audit() {
    Auditor auditor(settings_, truth_, std::bind_front(&Cluster::ReadLive, this));
    return DenialsOf(auditor.Judge(key_, object_));
  }

 private:
  void ReadLive(std::span<const inventory::Read> reads, ClusterView& view) {
    for (const inventory::Read& read : reads) {
      std::vector<inventory::Summary> summaries;
      const auto add = [&](const ObjectKey& key) {
        if (std::optional<inventory::Summary> summary = truth_.Get(key)) summaries.push_back(*summary);
      };
      add(read.key);
      for (const auto& [key, object] : objects_) {
        if (ObjectKey{key.group, key.kind, key.ns, ""} == read.key) add(key);
      }
      const auto whole = objects_.find(read.key);
      view.Refresh(read, std::move(summaries), whole == objects_.end() ? Value() : whole->second);
    }
  }

  const Value object_;
  const ObjectKey key_;
  std::map<ObjectKey, Value> objects_;
  inventory::Inventory truth_;
  policy::PolicySet policies_;
  Settings settings_{triggers::ScalerCatalog::BuiltIn(), policies_, {}};
};

bool IsPlainCreate(const Fixture& fixture) {
  return !fixture.is_update && !fixture.options.offline && !fixture.options.dry_run;
}

// The rivals that such a cache misses are for claims to find.
TEST(Agreement, ACacheThatMissesAnObjectAddsNoDenial) {
  int compared = 0;
  for (const Fixture& fixture : AllFixtures()) {
    if (!IsPlainCreate(fixture)) continue;
    Cluster cluster(fixture);
    const Denials current = cluster.Serve();
    for (size_t unseen = 0; unseen < cluster.size(); ++unseen, ++compared) {
      const Denials lagging = cluster.Serve(unseen);
      EXPECT_TRUE(std::ranges::includes(current, lagging))
          << fixture.name << ", without object " << unseen << ": " << testing::PrintToString(lagging);
    }
  }
  EXPECT_GE(compared, 300);
}

TEST(Agreement, TheAuditDeniesWhatTheServerDoes) {
  for (const Fixture& fixture : AllFixtures()) {
    if (!IsPlainCreate(fixture)) continue;
    Cluster cluster(fixture);
    Denials audited = cluster.Audit();
    // This may last for a release, but not for good.
    std::erase_if(audited,
                  [](const std::string& line) { return line.starts_with("replaced-scaler-remains "); });
    EXPECT_EQ(audited, cluster.Serve()) << fixture.name;
  }
}

}  // namespace
}  // namespace scalegate::admission
