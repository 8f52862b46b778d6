#include "cluster/claims/claim_lease.h"

#include <algorithm>

#include <fmt/core.h>
#include <openssl/sha.h>

#include "base/text.h"
#include "cluster/client/watched_kinds.h"
#include "document/json/json.h"

namespace scalegate::cluster {
namespace {

constexpr std::string_view kLeaseVersion = "coordination.k8s.io/v1";
constexpr std::string_view kWorkloadAnnotation = "scalegate.dev/workload";
constexpr std::string_view kClaimantsAnnotation = "scalegate.dev/claimants";
constexpr std::string_view kTotalAnnotation = "scalegate.dev/total";
constexpr size_t kNameDigestBytes = 20;

std::string Identify(const ObjectKey& workload) {
  return fmt::format("{}/{}/{}/{}", workload.ns, workload.group, workload.kind, workload.name);
}

// No workload lacks a kind.
bool IsBudget(const ObjectKey& subject) { return subject.kind.empty(); }

Value Encode(const Claimant& claimant, const ObjectKey& subject) {
  const inventory::Scaler& scaler = claimant.scaler;
  const std::string time = FormatTimestamp(claimant.time);
  const std::pair<std::string_view, std::string_view> texts[] = {{"group", scaler.key.group},
                                                                 {"kind", scaler.key.kind},
                                                                 {"name", scaler.key.name},
                                                                 {"uid", claimant.uid},
                                                                 {"time", time},
                                                                 {"absentAt", claimant.absent_at},
                                                                 {"updates", claimant.replaced_version},
                                                                 {"hpaName", scaler.hpa_name},
                                                                 {"httpOwner", scaler.http_owner},
                                                                 {"scaledObject", scaler.scaled_object},
                                                                 {"replaces", scaler.replaces}};
  Value encoded;
  for (const auto& [key, text] : texts) {
    if (!text.empty()) encoded.Set(key, text);
  }
  if (scaler.adopts_hpa) encoded.Set("adoptsHpa", true);
  if (scaler.paused) encoded.Set("paused", true);
  if (IsBudget(subject)) {
    encoded.Set("max", scaler.max);
    encoded.Set("target", Array{scaler.target.group, scaler.target.kind, scaler.target.name});
  }
  return encoded;
}

std::optional<Claimant> Decode(const Value& encoded, const ObjectKey& subject) {
  const auto text = [&](std::string_view key) { return std::string(encoded[key].string()); };
  Claimant claimant;
  inventory::Scaler& scaler = claimant.scaler;
  scaler.key = {text("group"), text("kind"), subject.ns, text("name")};
  const auto target = [&](size_t part) { return std::string(encoded["target"].At(part).string()); };
  scaler.target = IsBudget(subject) ? ObjectKey{target(0), target(1), subject.ns, target(2)} : subject;
  scaler.max = std::clamp<int64_t>(encoded["max"].integer().value_or(0), 0, INT32_MAX);
  scaler.scaled_object = text("scaledObject");
  scaler.paused = encoded["paused"].boolean().value_or(false);
  scaler.hpa_name = text("hpaName");
  scaler.http_owner = text("httpOwner");
  scaler.replaces = text("replaces");
  scaler.adopts_hpa = encoded["adoptsHpa"].boolean().value_or(false);
  claimant.uid = text("uid");
  claimant.replaced_version = text("updates");
  claimant.absent_at = text("absentAt");
  const std::optional<WallTime> time = ParseTimestamp(text("time"));
  if (!time || scaler.key.name.empty() || FindWatchedKind(scaler.key) == nullptr) return std::nullopt;
  claimant.time = *time;
  return claimant;
}

}  // namespace

ObjectKey BudgetKey(std::string_view ns) { return {.ns = std::string(ns)}; }

ResourcePath LeasePath(std::string_view ns, std::string_view name) {
  return {std::string(kLeaseVersion), "leases", std::string(ns), std::string(name)};
}

// A cryptographic digest, so that nobody can name a workload to share another tenant's Lease.
std::string LeaseName(const ObjectKey& subject) {
  if (IsBudget(subject)) return "budget-" + subject.ns;
  const std::string identity = Identify(subject);
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256(reinterpret_cast<const unsigned char*>(identity.data()), identity.size(), digest);
  std::string name = "claim-";
  for (size_t i = 0; i < kNameDigestBytes; ++i) name += fmt::format("{:02x}", digest[i]);
  return name;
}

Value MakeLease(const ClaimRecord& record) {
  const ObjectKey& subject = record.subject;
  Array encoded;
  for (const Claimant& claimant : record.claimants) encoded.push_back(Encode(claimant, subject));

  Value lease = Object{{"apiVersion", kLeaseVersion}, {"kind", "Lease"}};
  Value& metadata = lease.Set("metadata", Object{{"name", LeaseName(subject)}});
  if (!record.version.empty()) metadata.Set("resourceVersion", record.version);
  metadata.Set("labels", {}).Set(kClaimLabel, IsBudget(subject) ? "budget" : "workload");
  Value& annotations = metadata.Set("annotations", {});
  if (IsBudget(subject)) {
    annotations.Set(kTotalAnnotation, std::to_string(record.total));
  } else {
    annotations.Set(kWorkloadAnnotation, Identify(subject));
  }
  annotations.Set(kClaimantsAnnotation, ToJson(std::move(encoded)));
  Value& spec = lease.Set("spec", Object{{"renewTime", FormatTimestamp(record.renewed)},
                                         {"leaseDurationSeconds", kWriteWindow.count()}});
  if (!record.claimants.empty()) {
    const ObjectKey& holder = record.claimants.back().scaler.key;
    spec.Set("holderIdentity", fmt::format("{}/{}/{}", holder.ns, holder.kind, holder.name));
  }
  return lease;
}

std::optional<ClaimRecord> ReadLease(const Value& lease, const ObjectKey& subject) {
  const Value& annotations = lease["metadata"]["annotations"];
  const Result<Value> encoded = ParseJson(std::string(annotations[kClaimantsAnnotation].string()));
  if (!encoded || !encoded->is_array()) return std::nullopt;
  ClaimRecord record{.subject = subject,
                     .total = ParseInteger(annotations[kTotalAnnotation].string()).value_or(0),
                     .renewed = LastClaimed(lease),
                     .version = std::string(lease["metadata"]["resourceVersion"].string())};
  for (const Value& item : encoded->items()) {
    std::optional<Claimant> claimant = Decode(item, subject);
    if (!claimant) return std::nullopt;
    record.claimants.push_back(std::move(*claimant));
  }
  return record;
}

WallTime LastClaimed(const Value& lease) {
  if (const auto renewed = ParseTimestamp(lease["spec"]["renewTime"].string())) return *renewed;
  return ParseTimestamp(lease["metadata"]["creationTimestamp"].string()).value_or(WallTime());
}

}  // namespace scalegate::cluster
