#include "base/redaction.h"

#include <algorithm>

#include "base/credentials.h"
#include "base/text.h"

namespace scalegate {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr std::string_view kSpaces = " \t\r\n";

// An apostrophe within a word, as in "can't", opens nothing.
bool OpensQuote(std::string_view text, size_t index) {
  if (text[index] == '\'') return index == 0 || !IsAlphanumeric(text[index - 1]);
  return text[index] == '"' || text[index] == '`';
}

// The index after the quotation that opens at `open`. Not every driver escapes what it quotes, so a mark only
// closes it at the end of a word. One that is never closed takes the rest of the text.
size_t EndOfQuote(std::string_view text, size_t open) {
  for (size_t index = open + 1; index < text.size(); ++index) {
    if (text[index] == '\\') {
      ++index;
    } else if (text[index] == text[open] && text[index - 1] != ' ') {
      const size_t next = text.find_first_not_of(":;,.)]}", index + 1);
      if (next == kNone || kSpaces.find(text[next]) != kNone) return index + 1;
    }
  }
  return text.size();
}

std::string WithoutQuotations(std::string_view text) {
  std::string out;
  for (size_t index = 0; index < text.size();) {
    const bool opens = OpensQuote(text, index);
    out += opens ? "\"...\"" : text.substr(index, 1);
    index = opens ? EndOfQuote(text, index) : index + 1;
  }
  return out;
}

// As in `Password=x` or Go's `map[token:x]`, but not `invalid token: expired`.
bool PairsCredential(std::string_view word) {
  for (size_t start = 0, sign = 0; (sign = word.find_first_of("=:", start)) != kNone; start = sign + 1) {
    const bool has_value = word[sign] == '=' || sign + 1 < word.size();
    if (has_value && MayNameCredential(word.substr(start, sign - start))) return true;
  }
  return false;
}

// Such as those of "bearer token is missing" and "basic auth failed".
bool IsPlainWord(std::string_view word) {
  constexpr std::string_view kWords[] = {"token", "auth"};
  return std::ranges::any_of(kWords, [&](std::string_view each) { return word.starts_with(each); }) &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz:,.") == kNone;
}

}  // namespace

std::string RedactDriverText(std::string_view text) {
  const std::string unquoted = WithoutQuotations(text);
  std::string out;
  bool follows_scheme = false;  // As in an Authorization header.
  for (std::string_view rest = unquoted; !rest.empty();) {
    const std::string_view word = rest.substr(0, std::max<size_t>(1, rest.find_first_of(kSpaces)));
    rest.remove_prefix(word.size());
    const bool is_address = word.find("://") != kNone || word.find('@') != kNone;
    // A pair's value may have spaces, so nothing says where it ends.
    if (!is_address && PairsCredential(word)) return out + "...";
    const bool is_space = kSpaces.find(word.front()) != kNone;
    out += is_address || (follows_scheme && !is_space && !IsPlainWord(word)) ? "..." : word;
    if (!is_space) follows_scheme = Lower(word).ends_with("bearer") || Lower(word).ends_with("basic");
  }
  return out;
}

}  // namespace scalegate
