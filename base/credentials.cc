#include "base/credentials.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace scalegate {
namespace {

// The endings of keys that may name a credential. One that ends in `=` surely does in a connection string.
constexpr std::string_view kWords[] = {"password=",
                                       "pwd=",
                                       "authorization=",
                                       "accountkey=",
                                       "sharedaccesskey=",
                                       "sharedaccesssignature=",
                                       "pass",
                                       "sword",
                                       "passwd",
                                       "passphrase",
                                       "token",
                                       "secret",
                                       "key",
                                       "keytab",
                                       "credential",
                                       "credentials",
                                       "connection",
                                       "connectionstring",
                                       "dsn",
                                       "sig",
                                       "signature",
                                       "headers"};

// As in `amqp://user:password`, whose host was forgotten.
bool HasTextAsPort(std::string_view text) {
  const size_t scheme_end = text.find("://");
  if (scheme_end == std::string_view::npos) return false;
  text.remove_prefix(scheme_end + 3);
  text = text.substr(0, text.find_first_of("/, "));
  const size_t colon = text.find(':', text.starts_with('[') ? text.find(']') : 0);
  return colon != std::string_view::npos && !std::ranges::all_of(text.substr(colon + 1), IsDigit);
}

}  // namespace

bool UrlHasPassword(std::string_view text) {
  const size_t scheme_end = text.find("://");
  if (scheme_end == std::string_view::npos) return false;
  text.remove_prefix(scheme_end + 3);
  const std::string_view authority = text.substr(0, text.find_first_of("/?, "));
  const size_t at = authority.rfind('@');
  return at != std::string_view::npos && at > 0 && authority.find(':') < at - 1;
}

bool PairsHavePassword(std::string_view text) {
  const std::string lower = Lower(text);
  return std::ranges::any_of(kWords, [&](std::string_view word) {
    return word.ends_with('=') && lower.find(word) != std::string::npos;
  });
}

bool MayHoldCredential(std::string_view text) {
  const bool has_user_info = text.find('@', 1) != std::string_view::npos;
  const bool has_query = text.find('=', text.find('?')) != std::string_view::npos;
  return has_user_info || has_query || HasTextAsPort(text) || PairsHavePassword(text);
}

bool MayNameCredential(std::string_view key) {
  std::string name = Lower(key);
  std::erase_if(name, [](char c) { return !IsLetter(c); });
  return std::ranges::any_of(
      kWords, [&](std::string_view word) { return name.ends_with(word.substr(0, word.find('='))); });
}

std::string_view UpToStrayCredential(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\n";
  if (text.starts_with("{{")) return text;  // func's reference to a Secret only names it.
  for (size_t start = 0; start < text.size();) {
    const size_t word_end = std::min(text.find_first_of(kSpaces, start), text.size());
    const std::string_view word = text.substr(start, word_end - start);
    // The first word may be an address, whose colon pairs nothing.
    const std::string_view key = start == 0 ? word : word.substr(0, word.find_first_of(":="));
    const size_t key_end = start + key.size();
    if (MayNameCredential(key) && text.find_first_not_of(kSpaces, key_end) != std::string_view::npos)
      return text.substr(0, key_end);
    start = word_end + 1;
  }
  return text;
}

std::string_view UpToStrayValue(std::string_view key, std::string_view parent) {
  constexpr std::string_view kSeparators = " \t\n:=";
  const size_t end = key.find_first_of(kSeparators, key.find_first_not_of(kSeparators));
  if (key.find_first_not_of(kSeparators, end) == std::string_view::npos) return key;
  // Users make up the keys of labels and annotations, and need to see what is wrong with one.
  const bool is_free = parent == "labels" || parent == "matchLabels" || parent == "annotations";
  return is_free && !MayNameCredential(key.substr(0, end)) ? key : key.substr(0, end);
}

std::string ShownKey(std::string_view key, std::string_view parent) {
  const std::string_view shown = UpToStrayValue(key, parent);
  return std::string(shown) + (shown.size() < key.size() ? " ..." : "");
}

}  // namespace scalegate
