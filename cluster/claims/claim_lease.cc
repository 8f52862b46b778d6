#include "cluster/claims/claim_lease.h"

#include <algorithm>

#include <fmt/core.h>
#include <openssl/sha.h>

#include "base/names.h"
#include "base/text.h"
#include "cluster/client/watched_kinds.h"
#include "document/json/json.h"

namespace scalegate::cluster {
namespace {

constexpr std::string_view kLeaseVersion = "coordination.k8s.io/v1";
constexpr std::string_view kWorkloadAnnotation = "scalegate.dev/workload";
constexpr std::string_view kClaimantsAnnotation = "scalegate.dev/claimants";
constexpr std::string_view kTotalAnnotation = "scalegate.dev/total";
// An earlier release drops this annotation when it rewrites a Lease.
constexpr std::string_view kCountsAnnotation = "scalegate.dev/counts";
constexpr std::string_view kCountsCeilings = "ceilings";
constexpr size_t kMaxClaimantsBytes = 250 << 10;
constexpr size_t kDigestBytes = 20;

std::string HexDigest(std::string_view text) {
  unsigned char digest[SHA256_DIGEST_LENGTH];
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest);
  std::string hex;
  for (size_t i = 0; i < kDigestBytes; ++i) hex += fmt::format("{:02x}", digest[i]);
  return hex;
}

// A tenant can write anything where a name belongs. A text that can name nothing is stored as its digest.
std::string Bounded(std::string_view text) {
  const auto is_plain = [](char c) { return IsAlphanumeric(c) || c == '-' || c == '.' || c == '_'; };
  const bool may_be_name = text.size() <= kMaxNameLength && std::ranges::all_of(text, is_plain);
  return may_be_name ? std::string(text) : "sha256_" + HexDigest(text);
}

// No workload lacks a kind.
bool IsBudget(const ObjectKey& subject) { return subject.kind.empty(); }

Value Encode(const Claimant& claimant, const ObjectKey& subject) {
  const inventory::Scaler& scaler = claimant.scaler;
  Value encoded;
  const auto add = [&](std::string_view key, std::string_view text) {
    if (!text.empty()) encoded.Set(key, Bounded(text));
  };
  add("group", scaler.key.group);
  add("kind", scaler.key.kind);
  add("name", scaler.key.name);
  add("uid", claimant.uid);
  encoded.Set("time", FormatTimestamp(claimant.time));
  add("absentAt", claimant.absent_at);
  add("updates", claimant.replaced_version);
  if (IsBudget(subject)) {
    const ObjectKey& target = scaler.target;
    encoded.Set("max", scaler.ceiling);
    encoded.Set("target", Array{Bounded(target.group), Bounded(target.kind), Bounded(target.name)});
    return encoded;
  }
  add("hpaName", scaler.hpa_name);
  add("httpOwner", scaler.http_owner);
  add("scaledObject", scaler.scaled_object);
  add("replaces", scaler.replaces);
  if (scaler.adopts_hpa) encoded.Set("adoptsHpa", true);
  if (scaler.paused) encoded.Set("paused", true);
  return encoded;
}

std::optional<Claimant> Decode(const Value& encoded, const ObjectKey& subject) {
  const auto text = [&](std::string_view key) { return std::string(encoded[key].string()); };
  Claimant claimant;
  inventory::Scaler& scaler = claimant.scaler;
  scaler.key = {text("group"), text("kind"), subject.ns, text("name")};
  const auto target = [&](size_t part) { return std::string(encoded["target"].At(part).string()); };
  scaler.target = IsBudget(subject) ? ObjectKey{target(0), target(1), subject.ns, target(2)} : subject;
  scaler.ceiling = std::clamp<int64_t>(encoded["max"].integer().value_or(0), 0, INT32_MAX);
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
  return "claim-" +
         HexDigest(fmt::format("{}/{}/{}/{}", subject.ns, subject.group, subject.kind, subject.name));
}

Result<Value> MakeLease(const ClaimRecord& record) {
  const ObjectKey& subject = record.subject;
  Array encoded;
  for (const Claimant& claimant : record.claimants) {
    encoded.push_back(Encode(claimant, subject));
    if (!Decode(encoded.back(), subject)) return Error{"the object has no name, or is of an unknown kind"};
  }
  std::string claimants = ToJson(std::move(encoded));
  if (claimants.size() > kMaxClaimantsBytes) return Error{"its claimants do not fit into a Lease"};

  Value lease = Object{{"apiVersion", kLeaseVersion}, {"kind", "Lease"}};
  Value& metadata = lease.Set("metadata", Object{{"name", LeaseName(subject)}});
  if (!record.version.empty()) metadata.Set("resourceVersion", record.version);
  metadata.Set("labels", {}).Set(kClaimLabel, IsBudget(subject) ? "budget" : "workload");
  Value& annotations = metadata.Set("annotations", {});
  if (IsBudget(subject)) {
    annotations.Set(kTotalAnnotation, std::to_string(record.total));
    if (record.total_is_complete) annotations.Set(kCountsAnnotation, kCountsCeilings);
  } else {
    annotations.Set(kWorkloadAnnotation, fmt::format("{}/{}/{}/{}", subject.ns, Bounded(subject.group),
                                                     Bounded(subject.kind), Bounded(subject.name)));
  }
  annotations.Set(kClaimantsAnnotation, std::move(claimants));
  Value& spec = lease.Set("spec", Object{{"renewTime", FormatTimestamp(record.renewed)},
                                         {"leaseDurationSeconds", kWriteWindow.count()}});
  if (!record.claimants.empty()) {
    const ObjectKey& holder = record.claimants.back().scaler.key;
    spec.Set("holderIdentity", fmt::format("{}/{}/{}", holder.ns, holder.kind, Bounded(holder.name)));
  }
  return lease;
}

std::optional<ClaimRecord> ReadLease(const Value& lease, const ObjectKey& subject) {
  const Value& annotations = lease["metadata"]["annotations"];
  const Result<Value> encoded = ParseJson(std::string(annotations[kClaimantsAnnotation].string()));
  if (!encoded || !encoded->is_array()) return std::nullopt;
  ClaimRecord record{.subject = subject,
                     .total = ParseInteger(annotations[kTotalAnnotation].string()).value_or(0),
                     .total_is_complete = annotations[kCountsAnnotation].string() == kCountsCeilings,
                     .renewed = LastClaimed(lease),
                     .version = std::string(lease["metadata"]["resourceVersion"].string())};
  for (const Value& item : encoded->items()) {
    // An earlier release could record a claimant without a name, which no API server stores.
    if (item.is_object() && item["name"].is_null() && item["kind"].is_string()) continue;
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
