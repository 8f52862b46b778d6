#include "base/wording.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/credentials.h"
#include "base/text.h"

namespace scalegate {
namespace {

constexpr size_t kMaxQuotedCharacters = 80;
constexpr size_t kMaxListed = 12;
constexpr size_t kMaxComparedLength = 64;

// Parts of words that are a few edits apart and mean the opposite. The second may contain the first.
constexpr std::pair<std::string_view, std::string_view> kOpposites[] = {
    {"min", "max"},        {"in", "out"},          {"up", "down"},           {"on", "off"},
    {"asc", "desc"},       {"pre", "post"},        {"first", "last"},        {"earliest", "latest"},
    {"lower", "upper"},    {"enable", "disable"},  {"include", "exclude"},   {"internal", "external"},
    {"ingress", "egress"}, {"import", "export"},   {"increase", "decrease"}, {"encod", "decod"},
    {"safe", "unsafe"},    {"secure", "insecure"}, {"activ", "deactiv"},     {"activ", "inactiv"},
    {"pause", "unpause"},  {"allow", "disallow"},  {"acked", "unacked"},     {"equal", "notequal"}};

// Each row holds names for one thing, as skeletons. Where several are candidates, the first is suggested.
constexpr std::string_view kSynonyms[] = {
    "bootstrapservers brokers broker brokerlist kafkabrokers servers",
    "consumergroup consumergroupid groupid group",
    "topic topicname topics",
    "queuename queue",
    "serveraddress address host url endpoint server uri hostname",
    "query expr promql",
    "username user",
    "awsregion region",
    "timezone tz",
    "desiredreplicas replicas",
    "minreplicacount minreplicas min minscale",
    "maxreplicacount maxreplicas max maxscale",
    "idlereplicacount idlereplicas",
    "pollinginterval pollinterval interval",
    "cooldownperiod cooldown",
    "scaletargetref targetref",
    "authenticationref authref triggerauthenticationref triggerauthentication",
};

// C0, C1, and the characters that break lines or reorder them on screen.
bool IsControl(char32_t point) {
  return point < ' ' || (point >= 0x7F && point <= 0x9F) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069) || point == 0x061C || point == 0x200E || point == 0x200F;
}

// The runners of GitHub and Azure obey `##[` and `##vso[` anywhere in a line of a log.
bool OpensCiCommand(std::string_view before, char32_t point) {
  return point == '[' && (before.ends_with("##") || before.ends_with("##vso"));
}

// What is left to compare once case and punctuation are set aside.
std::string Skeleton(std::string_view word) {
  std::string skeleton = Lower(word.substr(0, kMaxComparedLength));
  std::erase_if(skeleton, [](char c) { return !IsAlphanumeric(c); });
  return skeleton;
}

// Insertions, deletions, substitutions and swaps of neighbours.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::array<std::array<uint8_t, kMaxComparedLength + 1>, kMaxComparedLength + 1> cost;
  for (size_t i = 0; i <= a.size(); ++i) cost[i][0] = static_cast<uint8_t>(i);
  for (size_t j = 0; j <= b.size(); ++j) cost[0][j] = static_cast<uint8_t>(j);
  for (size_t i = 1; i <= a.size(); ++i) {
    for (size_t j = 1; j <= b.size(); ++j) {
      int best =
          std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = std::min(best, cost[i - 2][j - 2] + 1);
      }
      cost[i][j] = static_cast<uint8_t>(best);
    }
  }
  return cost[a.size()][b.size()];
}

std::string DigitsOf(std::string_view word) {
  std::string digits(word);
  std::erase_if(digits, [](char c) { return !IsDigit(c); });
  return digits;
}

int CountOf(std::string_view text, std::string_view part) {
  int count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// Whether going from one skeleton to the other trades a part for its opposite.
bool AreOpposites(std::string_view a, std::string_view b) {
  return std::ranges::any_of(kOpposites, [&](const auto& pair) {
    const auto& [first, second] = pair;
    const auto gain = [&](std::string_view part) { return CountOf(b, part) - CountOf(a, part); };
    const int nested = CountOf(second, first);
    return gain(second) * (gain(first) - nested * gain(second)) < 0;
  });
}

std::optional<std::string_view> FindSynonym(std::string_view word,
                                            std::span<const std::string_view> candidates) {
  const std::string wanted = Skeleton(word);
  for (const std::string_view row : kSynonyms) {
    const std::vector<std::string_view> names = Split(row, ' ');
    if (std::ranges::count(names, wanted) == 0) continue;
    for (const std::string_view name : names) {
      const auto found = std::ranges::find(candidates, name, Skeleton);
      if (found != candidates.end() && *found != word) return *found;
    }
  }
  return std::nullopt;
}

struct NearMiss {
  std::string_view candidate;
  size_t distance;
};

// The candidates that differ from `word` by case, punctuation or a few edits, nearest first. Its opposite is
// none of them.
std::vector<NearMiss> FindNearMisses(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string wanted = Skeleton(word);
  const size_t too_far = std::min(std::clamp<size_t>(wanted.size() / 4, 1, 3) + 1, wanted.size());
  std::vector<NearMiss> misses;
  for (const std::string_view candidate : candidates) {
    const std::string other = Skeleton(candidate);
    const size_t length_gap = std::max(other.size(), wanted.size()) - std::min(other.size(), wanted.size());
    if (candidate == word || length_gap >= too_far) continue;
    if (const size_t distance = EditDistance(wanted, other);
        distance < too_far && !AreOpposites(wanted, other))
      misses.push_back({candidate, distance});
  }
  std::ranges::stable_sort(misses, {}, &NearMiss::distance);
  return misses;
}

std::optional<std::string_view> UnlessTaken(std::string_view name, std::span<const std::string_view> taken) {
  return std::ranges::count(taken, name) == 0 ? std::optional(name) : std::nullopt;
}

}  // namespace

std::string Printable(std::string_view text, size_t max_characters) {
  std::string out;
  for (size_t count = 0; !text.empty(); ++count) {
    if (count == max_characters) return out + "...";
    const char32_t point = TakeCodePoint(text);
    if (point == '\n' || point == '\t') {
      out += point == '\n' ? "\\n" : "\\t";
    } else if (IsControl(point) || OpensCiCommand(out, point)) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
    } else {
      AppendUtf8(out, point);
    }
  }
  return out;
}

std::string Quote(std::string_view text) {
  // A key may be pasted into any field, as PEM or as base64 of PEM.
  if (text.find("PRIVATE KEY-----") != std::string_view::npos ||
      text.find("LS0tLS1CRUdJTi") != std::string_view::npos)
    return "a pasted key or certificate";
  if (UrlHasPassword(text)) return "a URL with a password";
  const std::string_view shown = UpToStrayCredential(text);
  std::string quoted = "\"";
  for (const char c : Printable(shown, kMaxQuotedCharacters)) {
    if (c == '"') quoted += '\\';
    quoted += c;
  }
  return quoted + (shown.size() < text.size() ? " ...\"" : "\"");
}

std::string JoinList(std::span<const std::string> phrases, std::string_view conjunction) {
  std::string list;
  for (size_t index = 0; index < phrases.size(); ++index) {
    if (index > 0) list += index + 1 < phrases.size() ? ", " : fmt::format(" {} ", conjunction);
    list += phrases[index];
  }
  return list;
}

std::string QuoteList(std::span<const std::string_view> texts, std::string_view conjunction) {
  std::vector<std::string> phrases;
  for (const std::string_view text : texts.first(std::min(texts.size(), kMaxListed)))
    phrases.push_back(Quote(text));
  if (texts.size() > kMaxListed) phrases.push_back(fmt::format("{} more", texts.size() - kMaxListed));
  return JoinList(phrases, conjunction);
}

std::string Count(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string_view> NearestMatch(std::string_view word,
                                             std::span<const std::string_view> candidates,
                                             std::span<const std::string_view> taken) {
  const std::vector<NearMiss> misses = FindNearMisses(word, candidates);
  const std::optional<std::string_view> nearest =
      misses.empty() ? FindSynonym(word, candidates) : misses[0].candidate;
  return nearest ? UnlessTaken(*nearest, taken) : std::nullopt;
}

std::optional<std::string_view> SoleNearMiss(std::string_view word,
                                             std::span<const std::string_view> candidates,
                                             std::span<const std::string_view> taken) {
  const std::vector<NearMiss> misses = FindNearMisses(word, candidates);
  // One that differs only by case or punctuation beats any that takes an edit.
  const bool is_sole =
      misses.size() == 1 || (misses.size() > 1 && misses[0].distance == 0 && misses[1].distance > 0);
  if (!is_sole || DigitsOf(word) != DigitsOf(misses[0].candidate)) return std::nullopt;
  // The `x` of `password x` is no slip in the word, but the start of a value.
  if (misses[0].distance > 0 && UpToStrayValue(word) != word) return std::nullopt;
  return UnlessTaken(misses[0].candidate, taken);
}

std::string SuggestChoice(std::string_view word, std::span<const std::string_view> choices) {
  if (const auto nearest = NearestMatch(word, choices))
    return fmt::format("did you mean {}?", Quote(*nearest));
  return "use " + QuoteList(choices);
}

}  // namespace scalegate
