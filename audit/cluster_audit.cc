#include "audit/cluster_audit.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "admission/audit.h"
#include "audit/stopped_scalers.h"
#include "base/wording.h"
#include "cluster/client/snapshot.h"
#include "cluster/client/watched_kinds.h"
#include "policy/policy_set.h"
#include "policy/rules.h"

namespace scalegate::audit {
namespace {

// An object may be newer than the listing of its target, so findings that rest on the listing are confirmed
// by live reads. This bounds that load on the API server. For further objects the listing stands.
constexpr size_t kMaxConfirmedObjects = 500;
constexpr size_t kProgressStep = 20;

std::string ResourceName(const KindInfo& kind) { return cluster::PathOf(kind).ResourceName(); }

class ClusterAudit {
 public:
  ClusterAudit(cluster::BlockingClient& client, const AuditOptions& options, const AuditListener& listener)
      : client_(client), options_(options), listener_(listener) {}

  Result<AuditSummary> Run() {
    if (std::optional<Error> error = ListSummaries()) return *error;
    if (std::optional<Error> error = ChooseRelease()) return *error;
    if (!upgrade_ && !stopped_.ReadDetails())
      listener_.on_note("you may not list events, so the errors of failing triggers are left out");
    for (const KindInfo& kind : JudgedKinds()) {
      if (!kind.namespaced && !options_.ns.empty()) continue;
      if (std::optional<Error> error = JudgeKind(kind)) return *error;
    }
    if (!upgrade_) EmitOutages();
    if (!forbidden_.empty()) {
      const std::vector<std::string_view> names(forbidden_.begin(), forbidden_.end());
      listener_.on_note(fmt::format("you may not list {}, so the audit leaves them out", QuoteList(names)));
    }
    return AuditSummary{judged_, forbidden_.size()};
  }

 private:
  std::optional<Error> ListSummaries() {
    std::vector<Value> policies;
    const auto show = [&](std::string_view resource) {
      listener_.on_progress(fmt::format("Listing {}", resource));
    };
    const auto keep = [&](const ObjectKey& key, Value object) {
      stopped_.Inspect(key, object);
      if (key.Is(Kind::kScalingPolicy)) policies.push_back(std::move(object));
    };
    const Result<cluster::Snapshot> snapshot = cluster::ListCluster(
        client_, {.ns = options_.ns, .on_resource = show, .on_object = keep}, inventory_);
    if (!snapshot) return snapshot.error();
    forbidden_.insert(snapshot->forbidden.begin(), snapshot->forbidden.end());
    if (const std::string name = ResourceName(Info(Kind::kScaledObject)); forbidden_.contains(name)) {
      return Error{fmt::format(
          "you may not list {} in {}", name,
          options_.ns.empty() ? "all namespaces; choose one with -n" : "namespace " + Quote(options_.ns))};
    }

    policies.insert(policies.end(), options_.policies.begin(), options_.policies.end());
    policies_ = policy::PolicySet(policies);
    for (const auto& [name, reason] : policies_.skipped())
      listener_.on_note(
          fmt::format("ScalingPolicy {} is invalid and was not applied: {}", Quote(name), reason));
    return std::nullopt;
  }

  std::optional<Error> ChooseRelease() {
    const Result<cluster::DetectedKeda> detected = client_.DetectKeda();
    if (!detected) return detected.error();
    const KedaVersion& version = detected->version;
    settings_.keda = version;
    if (!options_.keda) {
      if (version.match == KedaVersion::Match::kUnknown) {
        listener_.on_note(
            fmt::format("KEDA's release is unknown ({}), so only what fails on every release is denied; name "
                        "it with --keda-version",
                        detected->detail));
      }
    } else if (options_.preview_upgrade && version.match == KedaVersion::Match::kKnown &&
               *options_.keda > version.release) {
      upgrade_ = options_.keda;
      listener_.on_note(fmt::format(
          "the cluster runs KEDA {}, so this lists only what an upgrade to {} would break or change",
          version.ToString(), Name(*upgrade_)));
    } else {
      settings_.keda = {*options_.keda};
    }
    return std::nullopt;
  }

  // The client cannot read while it lists, so objects that need a live read are judged after the list.
  std::optional<Error> JudgeKind(const KindInfo& kind) {
    std::vector<std::pair<std::string, std::string>> deferred;  // Namespace and name.
    const cluster::ApiReply list =
        client_.List(cluster::PathOf(kind, options_.ns), kind.name, [&](const Value& object) {
          ObjectKey key = KeyOf(kind.kind, object);
          if (!TryJudgeFromListing(key, object))
            deferred.emplace_back(std::move(key.ns), std::move(key.name));
        });
    if (list.forbidden()) {
      forbidden_.insert(ResourceName(kind));
    } else if (!list.ok() && !list.not_found()) {
      return Error{fmt::format("cannot list {}: {}", ResourceName(kind), list.error)};
    }

    for (const auto& [ns, name] : deferred) {
      const ObjectKey key = KeyOf(kind.kind, ns, name);
      const cluster::ApiReply reply = client_.Get(cluster::PathOf(kind, ns, name));
      if (reply.not_found()) continue;
      if (!reply.ok()) return Error{fmt::format("cannot read {}: {}", key.ToString(), reply.error)};
      Emit(key, reply.body,
           Judge(key, reply.body, std::bind_front(&cluster::BlockingClient::ReadLive, &client_)));
    }
    return std::nullopt;
  }

  // False if the object needs live reads.
  bool TryJudgeFromListing(const ObjectKey& key, const Value& object) {
    bool used_listing = false;
    bool needs_unlisted = false;
    std::vector<Finding> findings =
        Judge(key, object, [&](std::span<const inventory::Read> reads, inventory::ClusterView& view) {
          for (const inventory::Read& read : reads) {
            const KindInfo* kind = cluster::FindWatchedKind(read.key);
            if (kind != nullptr && !forbidden_.contains(ResourceName(*kind)) && view.Confirm(read)) {
              used_listing = true;
            } else {
              needs_unlisted = true;
              view.MarkUnreadable(read);
            }
          }
        });
    if (needs_unlisted) return false;
    if (used_listing && !findings.empty() && ++to_confirm_ <= kMaxConfirmedObjects) return false;
    Emit(key, object, std::move(findings));
    return true;
  }

  std::vector<Finding> Judge(const ObjectKey& key, const Value& object, admission::Auditor::ReadLive read) {
    admission::Auditor auditor(settings_, inventory_, std::move(read));
    return upgrade_ ? auditor.JudgeUpgrade(key, object, *upgrade_) : auditor.Judge(key, object);
  }

  void Emit(const ObjectKey& key, const Value& object, std::vector<Finding> findings) {
    if (findings.empty() && admission::ClaimsExemption(key, object)) return;
    // Every scaler of a namespace that is over its budget has this finding.
    std::erase_if(findings, [&](const Finding& finding) {
      return finding.rule == &policy::kNamespaceReplicas &&
             !reported_budgets_.emplace(key.ns, finding.policy, finding.severity).second;
    });
    if (!upgrade_) std::ranges::move(stopped_.FindingsOn(key), std::back_inserter(findings));
    if (judged_++ % kProgressStep == 0) listener_.on_progress(fmt::format("Checking object {}", judged_));
    listener_.on_object(key, object, std::move(findings));
  }

  void EmitOutages() {
    for (StoppedScalers::Outage& outage : stopped_.Outages()) {
      ObjectKey key = KeyOf(outage.api_service);
      key.ns = options_.ns;  // An audit of one namespace has no cluster-scoped report to put it in.
      ++judged_;
      listener_.on_object(key, outage.api_service, {std::move(outage.finding)});
    }
  }

  cluster::BlockingClient& client_;
  const AuditOptions& options_;
  const AuditListener& listener_;
  inventory::Inventory inventory_{inventory::Inventory::Size::kBounded};
  std::set<std::string> forbidden_;
  StoppedScalers stopped_{client_};
  std::set<std::tuple<std::string, std::string, Severity>> reported_budgets_;  // By namespace and policy.
  policy::PolicySet policies_;
  admission::Settings settings_{options_.catalog, policies_, std::chrono::system_clock::now()};
  std::optional<KedaRelease> upgrade_;
  size_t to_confirm_ = 0;
  size_t judged_ = 0;
};

}  // namespace

Result<AuditSummary> AuditCluster(cluster::BlockingClient& client, const AuditOptions& options,
                                  const AuditListener& listener) {
  return ClusterAudit(client, options, listener).Run();
}

}  // namespace scalegate::audit
