#include "validation/triggers/catalog/credential_text.h"

#include <algorithm>
#include <string>

#include "base/text.h"

namespace scalegate::triggers {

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
  constexpr std::string_view kKeys[] = {
      "password=", "pwd=", "accountkey=", "sharedaccesskey=", "sharedaccesssignature=", "authorization="};
  return std::ranges::any_of(kKeys,
                             [&](std::string_view key) { return lower.find(key) != std::string::npos; });
}

bool MayHoldCredential(std::string_view text) {
  const bool has_user_info = text.find('@', 1) != std::string_view::npos;
  const bool has_query = text.find('=', text.find('?')) != std::string_view::npos;
  return has_user_info || has_query || PairsHavePassword(text);
}

}  // namespace scalegate::triggers
