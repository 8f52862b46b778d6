#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace scalegate {

// A minor release of KEDA. Patches differ too little to tell apart.
enum class KedaRelease : uint8_t { k2_14 = 14, k2_15, k2_16, k2_17, k2_18, k2_19, k2_20, k2_21 };

inline constexpr KedaRelease kOldestRelease = KedaRelease::k2_14;
inline constexpr KedaRelease kNewestRelease = KedaRelease::k2_21;
// What is assumed where there is no cluster to ask.
inline constexpr KedaRelease kDefaultRelease = KedaRelease::k2_20;

// Oldest first.
std::vector<KedaRelease> KnownReleases();
// "2.18".
std::string Name(KedaRelease release);
// "2.18", "2.18.3" or "v2.18.3". The error lists the known releases.
Result<KedaRelease> ParseRelease(std::string_view text);

// Both ends are included.
struct ReleaseRange {
  KedaRelease since = kOldestRelease;
  KedaRelease until = kNewestRelease;

  bool Contains(KedaRelease release) const { return since <= release && release <= until; }
  // "2.18", "2.14 to 2.17" or "2.18 and later".
  std::string ToString() const;
  bool operator==(const ReleaseRange&) const = default;
};

// What a cluster runs.
struct KedaVersion {
  enum class Match : uint8_t {
    kKnown,
    kUnknown,  // Not detected, or older than any known. Only what fails on every release is denied.
    kNewer,    // Judged as the newest, but an unknown type or choice only warns.
  };

  static KedaVersion Unknown() { return {kDefaultRelease, Match::kUnknown}; }
  // For any version number, also outside the known ones. Nothing if the text is not one, such as "main".
  static std::optional<KedaVersion> FromLabel(std::string_view text);

  // "2.18", "unknown" or "newer".
  std::string ToString() const;
  bool operator==(const KedaVersion&) const = default;

  KedaRelease release = kDefaultRelease;
  Match match = Match::kKnown;
};

// The release that rules judge for. It notes over which releases their questions have the same answers, so
// that the rules run again only for a release that could differ. Not thread-safe.
class ReleaseView {
 public:
  explicit ReleaseView(KedaVersion version = {}) : version_(version) {}

  bool Since(KedaRelease first);
  bool Within(ReleaseRange range);
  // For a look-up by release. The caller then passes the range of what it found to HoldsFor.
  KedaRelease Peek() const { return version_.release; }
  void HoldsFor(ReleaseRange range);

  bool is_newer_than_known() const { return version_.match == KedaVersion::Match::kNewer; }
  // The releases for which every answer so far would have been the same.
  ReleaseRange alike() const { return alike_; }

 private:
  KedaVersion version_;
  ReleaseRange alike_;
};

// The neighbours of a release. Past either end they are no known release, and only good for comparing.
constexpr KedaRelease Next(KedaRelease release) { return KedaRelease(static_cast<uint8_t>(release) + 1); }
constexpr KedaRelease Previous(KedaRelease release) { return KedaRelease(static_cast<uint8_t>(release) - 1); }

}  // namespace scalegate
