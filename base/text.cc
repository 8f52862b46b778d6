#include "base/text.h"

#include <charconv>
#include <cstring>
#include <iterator>

#include <absl/strings/ascii.h>
#include <boost/locale/utf.hpp>

namespace scalegate {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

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
  auto next = text.begin();
  const char32_t point = Utf8::decode(next, text.end());
  const bool is_valid = point != boost::locale::utf::illegal && point != boost::locale::utf::incomplete;
  text.remove_prefix(is_valid ? next - text.begin() : 1);
  return is_valid ? point : kReplacementCharacter;
}

void AppendUtf8(std::string& out, char32_t point) { Utf8::encode(point, std::back_inserter(out)); }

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
