#include "base/text.h"

#include <charconv>
#include <cstring>

#include <absl/strings/ascii.h>

namespace scalegate {
namespace {

bool IsSpace(char32_t point) {
  return point == ' ' || (point >= '\t' && point <= '\r') || point == 0x85 || point == 0xA0 ||
         point == 0x1680 || (point >= 0x2000 && point <= 0x200A) || point == 0x2028 || point == 0x2029 ||
         point == 0x202F || point == 0x205F || point == 0x3000;
}

constexpr size_t kAsciiBlock = 32;

bool StartsWithAsciiBlock(std::string_view text) {
  uint64_t words[kAsciiBlock / sizeof(uint64_t)];
  if (text.size() < sizeof words) return false;
  std::memcpy(words, text.data(), sizeof words);
  return ((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) == 0;
}

}  // namespace

char32_t TakeCodePoint(std::string_view& text) {
  const auto lead = static_cast<uint8_t>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  if (lead < 0xC2 || lead > 0xF4) return kReplacementCharacter;
  const size_t trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  if (text.size() < trailing) return kReplacementCharacter;
  char32_t point = lead & (0x3F >> trailing);
  for (const char byte : text.substr(0, trailing)) {
    if (!IsUtf8Continuation(byte)) return kReplacementCharacter;
    point = point << 6 | (byte & 0x3F);
  }
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  if (point < kSmallest[trailing] || point > 0x10FFFF || (point >= 0xD800 && point <= 0xDFFF)) {
    return kReplacementCharacter;
  }
  text.remove_prefix(trailing);
  return point;
}

void AppendUtf8(std::string& out, char32_t point) {
  const int trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  constexpr uint8_t kLead[] = {0, 0xC0, 0xE0, 0xF0};
  out += static_cast<char>(kLead[trailing] | point >> (6 * trailing));
  for (int byte = trailing - 1; byte >= 0; --byte)
    out += static_cast<char>(0x80 | (point >> (6 * byte) & 0x3F));
}

size_t CountCharacters(std::string_view text) {
  size_t count = 0;
  for (; !text.empty(); ++count) TakeCodePoint(text);
  return count;
}

size_t FindInvalidUtf8(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    while (StartsWithAsciiBlock(rest)) rest.remove_prefix(kAsciiBlock);
    while (!rest.empty() && static_cast<uint8_t>(rest.front()) < 0x80) rest.remove_prefix(1);
    if (rest.empty()) break;
    const size_t before = rest.size();
    // A U+FFFD that was written as such takes three bytes.
    if (TakeCodePoint(rest) == kReplacementCharacter && before - rest.size() == 1)
      return text.size() - before;
  }
  return std::string_view::npos;
}

std::string ToValidUtf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) AppendUtf8(valid, TakeCodePoint(text));
  return valid;
}

std::string_view Trim(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && IsSpace(TakeCodePoint(rest));) text = rest;
  while (!text.empty()) {
    size_t start = text.size() - 1;
    while (start > 0 && text.size() - start < 4 && IsUtf8Continuation(text[start])) --start;
    std::string_view last = text.substr(start);
    if (!IsSpace(TakeCodePoint(last)) || !last.empty()) break;
    text = text.substr(0, start);
  }
  return text;
}

std::string_view TakeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1)) {
    pieces.push_back(text.substr(0, end));
  }
  pieces.push_back(text);
  return pieces;
}

std::string Lower(std::string_view text) { return absl::AsciiStrToLower({text.data(), text.size()}); }

std::optional<int64_t> ParseInteger(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && IsDigit(text[1])) text.remove_prefix(1);
  int64_t number = 0;
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (status != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<bool> ParseGoBool(std::string_view text) {
  for (const std::string_view spelling : {"1", "t", "T", "true", "True", "TRUE"}) {
    if (text == spelling) return true;
  }
  for (const std::string_view spelling : {"0", "f", "F", "false", "False", "FALSE"}) {
    if (text == spelling) return false;
  }
  return std::nullopt;
}

}  // namespace scalegate
