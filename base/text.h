#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Plain string handling. Views that are returned point into the argument.
namespace scalegate {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
inline bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool IsAlphanumeric(char c) { return IsDigit(c) || IsLetter(c); }
inline bool IsUtf8Continuation(char c) { return (static_cast<uint8_t>(c) & 0xC0) == 0x80; }

// Removes the first character of a non-empty text. A byte that is not UTF-8 gives kReplacementCharacter.
char32_t TakeCodePoint(std::string_view& text);
void AppendUtf8(std::string& out, char32_t point);
// A byte that is not UTF-8 counts as one.
size_t CountCharacters(std::string_view text);
// The offset of the first bad byte, or npos.
size_t FindInvalidUtf8(std::string_view text);
// Each bad byte becomes kReplacementCharacter.
std::string ToValidUtf8(std::string_view text);

// Strips Unicode white space, as Go's strings.TrimSpace does.
std::string_view Trim(std::string_view text);
// Removes the digits that the text starts with, and returns them.
std::string_view TakeDigits(std::string_view& text);
// Keeps empty pieces, so an empty text has one.
std::vector<std::string_view> Split(std::string_view text, char separator);
// ASCII only.
std::string Lower(std::string_view text);

// `[+-]?[0-9]+` within int64, as Go's strconv.ParseInt.
std::optional<int64_t> ParseInteger(std::string_view text);
// The twelve spellings of Go's strconv.ParseBool.
std::optional<bool> ParseGoBool(std::string_view text);

}  // namespace scalegate
