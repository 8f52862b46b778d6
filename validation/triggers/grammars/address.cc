#include "validation/triggers/grammars/address.h"

#include <algorithm>

#include "base/names.h"
#include "base/text.h"
#include "validation/triggers/grammars/go_url.h"

namespace scalegate::triggers {
namespace {

constexpr size_t kNpos = std::string_view::npos;
constexpr std::string_view kUrlFix = R"(write it like "http://name.namespace.svc:8080")";
constexpr std::string_view kSchemeFix = R"(remove the scheme and its "://")";

std::optional<Flaw> DiagnoseUrl(std::string_view address, bool http_only) {
  if (address.find("://") == kNpos) return Flaw{"has no scheme", R"(start it with "http://" or "https://")"};
  const auto url = ParseUrl(address);
  if (!url || url->scheme.empty()) return Flaw{"is not a URL", std::string(kUrlFix)};
  if (!http_only) return std::nullopt;
  if (url->scheme != "http" && url->scheme != "https")
    return Flaw{"is not an HTTP URL, and this scaler uses HTTP", std::string(kUrlFix)};
  if (url->host.empty()) return Flaw{"has no host", std::string(kUrlFix)};
  return std::nullopt;
}

std::optional<Flaw> DiagnoseHostPort(std::string_view address) {
  if (address.starts_with('/')) return std::nullopt;  // A Unix socket.
  const size_t colon = address.find(':', address.starts_with('[') ? address.find(']') : 0);
  const std::string_view port = colon == kNpos ? "" : address.substr(colon + 1);
  if (port.empty())
    return Flaw{"has no port, and this scaler's client assumes none", "write it as host:port"};
  if (port.find(':') != kNpos)
    return Flaw{"has more than one colon", "write it as host:port, with an IPv6 address in brackets"};
  // A port that is no number may be the name of a service.
  if (const auto number = ParseInteger(port); number && (*number < 1 || *number > UINT16_MAX))
    return Flaw{"has a port out of range", "use one from 1 to 65535"};
  return std::nullopt;
}

}  // namespace

std::optional<Flaw> DiagnoseAddress(std::string_view address, AddressForm form) {
  if (form == AddressForm::kAny || HasPlaceholder(address)) return std::nullopt;
  if (form == AddressForm::kUrl || form == AddressForm::kAnyUrl)
    return DiagnoseUrl(address, form == AddressForm::kUrl);
  const std::string lower = Lower(address);
  const bool has_scheme = form == AddressForm::kGrpc
                              ? lower.starts_with("http://") || lower.starts_with("https://")
                              : lower.find("://") != kNpos;
  if (has_scheme) return Flaw{"has a scheme, and this scaler's client takes none", std::string(kSchemeFix)};
  return form == AddressForm::kHostPort ? DiagnoseHostPort(address) : std::nullopt;
}

std::string_view HostOf(std::string_view address) {
  if (address.starts_with("unix:") || address.starts_with("unix-abstract:")) return "";
  if (address.starts_with("dns:")) address.remove_prefix(std::max<size_t>(address.rfind('/') + 1, 4));
  if (const size_t scheme = address.find("://"); scheme != kNpos) address.remove_prefix(scheme + 3);
  const size_t path = address.find_first_of("/?#");
  // Such an @ may end a password that has a slash, and no part of that may be taken for the host.
  if (address.find('@', path) != kNpos) return "";
  address = address.substr(0, path);
  address.remove_prefix(address.rfind('@') + 1);
  if (address.starts_with('[')) return address.substr(0, address.find(']') + 1);
  return std::ranges::count(address, ':') > 1 ? address : address.substr(0, address.find(':'));
}

bool IsBareName(std::string_view host) {
  return host.find('.') == kNpos && IsDnsLabel(Lower(host)) && IsLetter(host.front()) && !IsLoopback(host);
}

bool IsLoopback(std::string_view host) {
  constexpr std::string_view kLocalhost = "localhost";
  if (host.starts_with("127.")) return host.find_first_not_of("0123456789.") == kNpos;
  // Dialling the unspecified address reaches the local host too.
  return host == "[::1]" || host == "::1" || host == "0.0.0.0" ||
         (host.size() == kLocalhost.size() && Lower(host) == kLocalhost);
}

}  // namespace scalegate::triggers
