#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace scalegate::json {

// How much of a string's text comes before the first quote, backslash or control character. It tests eight
// bytes at once: subtracting N from each sets the top bit of the first one that is below N.
inline size_t PlainLength(std::string_view text) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kEachByte = 0x0101010101010101;
  size_t length = 0;
  for (uint64_t word = 0; length + sizeof word <= text.size(); length += sizeof word) {
    std::memcpy(&word, text.data() + length, sizeof word);
    const uint64_t quotes = (word ^ kEachByte * '"') - kEachByte;
    const uint64_t backslashes = (word ^ kEachByte * '\\') - kEachByte;
    const uint64_t controls = word - kEachByte * ' ';
    const uint64_t found = (quotes | backslashes | controls) & ~word & kEachByte * 0x80;
    if (found != 0) return length + std::countr_zero(found) / 8;
  }
  const auto is_plain = [](uint8_t byte) { return byte >= ' ' && byte != '"' && byte != '\\'; };
  while (length < text.size() && is_plain(text[length])) ++length;
  return length;
}

}  // namespace scalegate::json
