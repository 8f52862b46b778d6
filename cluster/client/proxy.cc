#include "cluster/client/proxy.h"

#include <algorithm>
#include <cstdlib>

#include <arpa/inet.h>
#include <boost/url/parse.hpp>
#include <fmt/core.h>

#include "base/text.h"

namespace scalegate::cluster {
namespace {

// The variable in upper case, else in lower case.
std::string Variable(const std::string& name) {
  for (const std::string& spelling : {name, Lower(name)}) {
    const char* value = std::getenv(spelling.c_str());
    if (value != nullptr && *value != '\0') return value;
  }
  return "";
}

// An IP address as a string of 32 or 128 binary digits. Empty for a name.
std::string AddressBits(std::string_view host) {
  const bool is_v6 = host.find(':') != std::string_view::npos;
  uint8_t bytes[16];
  if (inet_pton(is_v6 ? AF_INET6 : AF_INET, std::string(host).c_str(), bytes) != 1) return "";
  std::string bits;
  for (int i = 0; i < (is_v6 ? 16 : 4); ++i) bits += fmt::format("{:08b}", bytes[i]);
  return bits;
}

// An entry of NO_PROXY is `*`, a network, or an address or a domain with an optional port.
bool Excludes(std::string_view entry, const ServerUrl& server) {
  if (entry == "*") return true;
  const std::string address = AddressBits(server.host);
  if (const size_t slash = entry.find('/'); slash != std::string_view::npos) {
    const std::string network = AddressBits(entry.substr(0, slash));
    const size_t length = ParseInteger(entry.substr(slash + 1)).value_or(-1);
    return !address.empty() && network.size() == address.size() && length <= address.size() &&
           address.starts_with(network.substr(0, length));
  }
  if (AddressBits(entry).empty() && entry.ends_with(":" + server.port))
    entry.remove_suffix(server.port.size() + 1);
  if (entry.starts_with('[') && entry.ends_with(']')) entry = entry.substr(1, entry.size() - 2);
  if (!address.empty()) return AddressBits(entry) == address;
  if (entry.starts_with("*.")) entry.remove_prefix(1);
  // With a leading dot it names only subdomains.
  const std::string host = Lower(server.host);
  return entry.starts_with('.') ? host.ends_with(entry)
                                : !entry.empty() && ("." + host).ends_with(fmt::format(".{}", entry));
}

Result<std::optional<Proxy>> ParseProxy(const std::string& url, std::string_view source) {
  struct Scheme {
    std::string_view name;
    std::string_view port;
  };
  constexpr Scheme kSchemes[] = {{"http", "80"}, {"https", "443"}, {"socks5", "1080"}, {"socks5h", "1080"}};
  const auto parsed = boost::urls::parse_uri(url);
  const auto* scheme =
      std::ranges::find(kSchemes, parsed ? Lower(std::string(parsed->scheme())) : "", &Scheme::name);
  if (scheme == std::end(kSchemes) || parsed->encoded_host().empty()) {
    return Error{fmt::format(
        "{} is not a URL such as http://proxy:3128, with the scheme http, https or socks5", source)};
  }
  const std::string port(parsed->has_port() ? std::string(parsed->port()) : scheme->port);
  return std::optional(Proxy{.address = {scheme->name == "https", parsed->host_address(), port},
                             .socks = scheme->name.starts_with("socks"),
                             .user = parsed->user(),
                             .password = parsed->password()});
}

}  // namespace

Result<std::optional<Proxy>> FindProxy(std::string_view proxy_url, const ServerUrl& server) {
  if (!proxy_url.empty()) return ParseProxy(std::string(proxy_url), "the kubeconfig's proxy-url");
  const std::string name = server.tls ? "HTTPS_PROXY" : "HTTP_PROXY";
  const std::string url = Variable(name);
  const std::string no_proxy = "127.0.0.0/8,::1," + Lower(Variable("NO_PROXY"));
  const auto excludes = [&](std::string_view entry) { return Excludes(Trim(entry), server); };
  if (url.empty() || server.host == "localhost" || std::ranges::any_of(Split(no_proxy, ','), excludes)) {
    return std::optional<Proxy>();
  }
  return ParseProxy(url.find("://") == std::string::npos ? "http://" + url : url, name);
}

}  // namespace scalegate::cluster
