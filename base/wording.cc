#include "base/wording.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.h"

namespace scalegate {
namespace {

constexpr size_t kMaxQuotedCharacters = 80;
constexpr size_t kMaxListed = 12;
constexpr size_t kMaxComparedLength = 64;

// C0, C1, and the characters that break lines or reorder them on screen.
bool IsControl(char32_t point) {
  return point < ' ' || (point >= 0x7F && point <= 0x9F) || (point >= 0x2028 && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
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

}  // namespace

std::string Printable(std::string_view text, size_t max_characters) {
  std::string out;
  for (size_t count = 0; !text.empty(); ++count) {
    if (count == max_characters) return out + "...";
    const char32_t point = TakeCodePoint(text);
    if (point == '\n' || point == '\t') {
      out += point == '\n' ? "\\n" : "\\t";
    } else if (IsControl(point)) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
    } else {
      AppendUtf8(out, point);
    }
  }
  return out;
}

std::string Quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : Printable(text, kMaxQuotedCharacters)) {
    if (c == '"') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

std::string QuoteList(std::span<const std::string_view> texts, std::string_view conjunction) {
  std::string list;
  for (size_t index = 0; index < texts.size(); ++index) {
    if (index == kMaxListed) return fmt::format("{} {} {} more", list, conjunction, texts.size() - index);
    if (index > 0) list += index + 1 < texts.size() ? ", " : fmt::format(" {} ", conjunction);
    list += Quote(texts[index]);
  }
  return list;
}

std::string Count(int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::string_view> NearestMatch(std::string_view word,
                                             std::span<const std::string_view> candidates) {
  const std::string wanted = Skeleton(word);
  if (wanted.empty()) return std::nullopt;
  std::optional<std::string_view> nearest;
  size_t to_beat = std::clamp<size_t>(wanted.size() / 4, 1, 3) + 1;
  for (const std::string_view candidate : candidates) {
    const std::string other = Skeleton(candidate);
    const size_t length_gap = std::max(other.size(), wanted.size()) - std::min(other.size(), wanted.size());
    if (candidate == word || length_gap >= to_beat) continue;
    if (const size_t distance = EditDistance(wanted, other); distance < std::min(to_beat, wanted.size())) {
      nearest = candidate;
      to_beat = distance;
    }
  }
  return nearest;
}

std::string SuggestChoice(std::string_view word, std::span<const std::string_view> choices) {
  if (const auto nearest = NearestMatch(word, choices))
    return fmt::format("did you mean {}?", Quote(*nearest));
  return "use " + QuoteList(choices);
}

}  // namespace scalegate
