#include "cluster/claims/claim_lease.h"

#include <fmt/core.h>
#include <openssl/sha.h>

#include "cluster/client/watched_kinds.h"
#include "document/json/json.h"

namespace scalegate::cluster {
namespace {

constexpr std::string_view kLeaseVersion = "coordination.k8s.io/v1";
constexpr std::string_view kWorkloadAnnotation = "scalegate.dev/workload";
constexpr std::string_view kClaimantsAnnotation = "scalegate.dev/claimants";
constexpr size_t kNameDigestBytes = 20;

std::string Identify(const ObjectKey& workload) {
  return fmt::format("{}/{}/{}/{}", workload.ns, workload.group, workload.kind, workload.name);
}

Value Encode(const Claimant& claimant) {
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
                                                                 {"replaces", scaler.replaces}};
  Value encoded;
  for (const auto& [key, text] : texts) {
    if (!text.empty()) encoded.Set(key, text);
  }
  if (scaler.adopts_hpa) encoded.Set("adoptsHpa", true);
  return encoded;
}

std::optional<Claimant> Decode(const Value& encoded, const ObjectKey& workload) {
  const auto text = [&](std::string_view key) { return std::string(encoded[key].string()); };
  Claimant claimant;
  inventory::Scaler& scaler = claimant.scaler;
  scaler.key = {text("group"), text("kind"), workload.ns, text("name")};
  scaler.target = workload;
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

ResourcePath LeasePath(std::string_view ns, std::string_view name) {
  return {std::string(kLeaseVersion), "leases", std::string(ns), std::string(name)};
}

// A cryptographic digest, so that nobody can name a workload to share another tenant's Lease.
std::string LeaseName(const ObjectKey& workload) {
  const std::string identity = Identify(workload);
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256(reinterpret_cast<const unsigned char*>(identity.data()), identity.size(), digest);
  std::string name = "claim-";
  for (size_t i = 0; i < kNameDigestBytes; ++i) name += fmt::format("{:02x}", digest[i]);
  return name;
}

Value MakeLease(std::span<const Claimant> claimants, std::string_view version) {
  const Claimant& holder = claimants.back();
  const ObjectKey& key = holder.scaler.key;
  Value encoded;
  for (const Claimant& claimant : claimants) encoded.Append(Encode(claimant));

  Value lease = Object{{"apiVersion", kLeaseVersion}, {"kind", "Lease"}};
  Value& metadata = lease.Set("metadata", Object{{"name", LeaseName(holder.scaler.target)}});
  if (!version.empty()) metadata.Set("resourceVersion", version);
  metadata.Set("labels", {}).Set(kClaimLabel, "workload");
  Value& annotations = metadata.Set("annotations", {});
  annotations.Set(kWorkloadAnnotation, Identify(holder.scaler.target));
  annotations.Set(kClaimantsAnnotation, ToJson(encoded));
  lease.Set("spec", Object{{"holderIdentity", fmt::format("{}/{}/{}", key.ns, key.kind, key.name)},
                           {"renewTime", FormatTimestamp(holder.time)},
                           {"leaseDurationSeconds", kWriteWindow.count()}});
  return lease;
}

std::optional<std::vector<Claimant>> ReadClaimants(const Value& lease, const ObjectKey& workload) {
  const Result<Value> encoded =
      ParseJson(std::string(lease["metadata"]["annotations"][kClaimantsAnnotation].string()));
  if (!encoded || !encoded->is_array()) return std::nullopt;
  std::vector<Claimant> claimants;
  for (const Value& item : encoded->items()) {
    std::optional<Claimant> claimant = Decode(item, workload);
    if (!claimant) return std::nullopt;
    claimants.push_back(std::move(*claimant));
  }
  return claimants;
}

WallTime LastClaimed(const Value& lease) {
  if (const auto renewed = ParseTimestamp(lease["spec"]["renewTime"].string())) return *renewed;
  return ParseTimestamp(lease["metadata"]["creationTimestamp"].string()).value_or(WallTime());
}

}  // namespace scalegate::cluster
