#include "resources/keda_release.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate {

std::vector<KedaRelease> KnownReleases() {
  std::vector<KedaRelease> releases;
  for (KedaRelease each = kOldestRelease; each <= kNewestRelease; each = Next(each)) releases.push_back(each);
  return releases;
}

std::string Name(KedaRelease release) { return fmt::format("2.{}", static_cast<int>(release)); }

Result<KedaRelease> ParseRelease(std::string_view text) {
  const std::optional<KedaVersion> version = KedaVersion::FromLabel(text);
  if (version && version->match == KedaVersion::Match::kKnown) return version->release;
  std::string names;
  for (const KedaRelease each : KnownReleases()) {
    names += (names.empty() ? "" : each == kNewestRelease ? " or " : ", ") + Name(each);
  }
  return Error{fmt::format("{} is not a known KEDA release; use {}", Quote(text), names)};
}

std::string ReleaseRange::ToString() const {
  if (until == kNewestRelease) return Name(since) + " and later";
  return since == until ? Name(since) : fmt::format("{} to {}", Name(since), Name(until));
}

std::optional<KedaVersion> KedaVersion::FromLabel(std::string_view text) {
  text = Trim(text);
  if (text.starts_with('v')) text.remove_prefix(1);
  // Vendors append a build, as in 2.17.2-3.
  const std::vector<std::string_view> parts = Split(text.substr(0, text.find_first_of("-+_")), '.');
  if (parts.size() < 2 || parts.size() > 3 ||
      !std::ranges::all_of(parts, [](std::string_view part) { return ParseInteger(part).has_value(); })) {
    return std::nullopt;
  }
  const std::pair number(*ParseInteger(parts[0]), *ParseInteger(parts[1]));
  const auto number_of = [](KedaRelease known) {
    return std::pair<int64_t, int64_t>(2, static_cast<int>(known));
  };
  if (number < number_of(kOldestRelease)) return Unknown();
  if (number > number_of(kNewestRelease)) return KedaVersion{kNewestRelease, Match::kNewer};
  return KedaVersion{static_cast<KedaRelease>(number.second)};
}

std::string KedaVersion::ToString() const {
  return match == Match::kKnown ? Name(release) : match == Match::kNewer ? "newer" : "unknown";
}

bool ReleaseView::Since(KedaRelease first) {
  const bool since = Peek() >= first;
  HoldsFor(since ? ReleaseRange{.since = first} : ReleaseRange{.until = Previous(first)});
  return since;
}

bool ReleaseView::Within(ReleaseRange range) { return Since(range.since) && !Since(Next(range.until)); }

void ReleaseView::HoldsFor(ReleaseRange range) {
  alike_ = {std::max(alike_.since, range.since), std::min(alike_.until, range.until)};
}

}  // namespace scalegate
