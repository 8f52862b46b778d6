#include "validation/triggers/grammars/go_url.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace scalegate::triggers {
namespace {

constexpr size_t kNpos = std::string_view::npos;

bool IsAlphanumericOr(char c, std::string_view others) {
  return IsAlphanumeric(c) || others.find(c) != kNpos;
}

// The byte that a text starting with `%` stands for.
std::optional<uint8_t> EscapedByte(std::string_view text) {
  uint8_t byte = 0;
  if (text.size() < 3 || std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr != &text[2] + 1)
    return std::nullopt;
  return byte;
}

std::optional<std::string> Unescape(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool escaped = text.front() == '%';
    const auto byte = escaped ? EscapedByte(text) : static_cast<uint8_t>(text.front());
    if (!byte) return std::nullopt;
    plain += static_cast<char>(*byte);
    text.remove_prefix(escaped ? 3 : 1);
  }
  return plain;
}

std::string EscapePath(std::string_view path) {
  constexpr std::string_view kHex = "0123456789ABCDEF";
  std::string escaped;
  for (const char c : path) {
    const auto byte = static_cast<uint8_t>(c);
    if (IsAlphanumericOr(c, "-_.~$&+,/:;=@")) {
      escaped += c;
    } else {
      escaped += {'%', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return escaped;
}

// Cuts the text at the first separator, and returns what followed it.
std::string_view CutTail(std::string_view& text, char separator) {
  const size_t at = text.find(separator);
  const std::string_view tail = at == kNpos ? "" : text.substr(at + 1);
  text = text.substr(0, at);
  return tail;
}

bool IsOptionalPort(std::string_view text) {
  return text.empty() || (text.front() == ':' && std::all_of(text.begin() + 1, text.end(), IsDigit));
}

bool IsHost(std::string_view host) {
  if (host.starts_with('[')) {
    const size_t close = host.rfind(']');
    return close != kNpos && IsOptionalPort(host.substr(close + 1));
  }
  if (!IsOptionalPort(host.substr(std::min(host.rfind(':'), host.size())))) return false;
  for (size_t at = 0; at < host.size(); ++at) {
    if (host[at] == '%') {
      const auto byte = EscapedByte(host.substr(at));
      if (!byte || (*byte < 0x80 && *byte != '%')) return false;
    } else if (static_cast<uint8_t>(host[at]) < 0x80 &&
               !IsAlphanumericOr(host[at], "-_.~!$&'()*+,;=:[]<>\"")) {
      return false;
    }
  }
  return true;
}

bool IsUserInfo(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return IsAlphanumericOr(c, "-._:~!$&'()*+,;=%@"); }) &&
         Unescape(text);
}

std::string TakeScheme(std::string_view& text) {
  const auto end = std::ranges::find_if_not(text, [](char c) { return IsAlphanumericOr(c, "+-."); });
  if (end == text.end() || *end != ':' || !IsLetter(text.front())) return "";
  std::string scheme = Lower({text.begin(), end});
  text.remove_prefix(scheme.size() + 1);
  return scheme;
}

std::optional<Url> Parse(std::string_view rest, bool via_request) {
  const bool has_control =
      std::ranges::any_of(rest, [](char c) { return static_cast<uint8_t>(c) < ' ' || c == '\x7f'; });
  if (has_control) return std::nullopt;
  if (rest == "*") return Url{.path = "*"};
  Url url{.scheme = TakeScheme(rest)};
  url.query = CutTail(rest, '?');
  if (!rest.starts_with('/')) {
    url.opaque = !url.scheme.empty() && !rest.empty();
    if (!url.scheme.empty()) return url;
    if (via_request || rest.find(':') < rest.find('/')) return std::nullopt;
  }
  if (rest.starts_with("//") && (!url.scheme.empty() || (!via_request && !rest.starts_with("///")))) {
    url.host = rest.substr(2, rest.find('/', 2) - 2);
    rest.remove_prefix(2 + url.host.size());
    if (const size_t at = url.host.rfind('@'); at != kNpos) {
      if (!IsUserInfo(url.host.substr(0, at))) return std::nullopt;
      url.host.remove_prefix(at + 1);
    }
    if (!IsHost(url.host)) return std::nullopt;
  }
  auto path = Unescape(rest);
  if (!path) return std::nullopt;
  url.path = std::move(*path);
  if (EscapePath(url.path) != rest) url.raw_path = rest;
  return url;
}

}  // namespace

std::optional<Url> ParseUrl(std::string_view text) {
  const std::string_view fragment = CutTail(text, '#');
  return Unescape(fragment) ? Parse(text, false) : std::nullopt;
}

std::optional<Url> ParseRequestUri(std::string_view text) { return Parse(text, true); }

const std::string* Query::Find(std::string_view key) const {
  const auto pair = std::ranges::find(pairs, key, &Pair::key);
  return pair != pairs.end() ? &pair->value : nullptr;
}

Query ParseQuery(std::string_view text) {
  Query query;
  for (std::string_view piece : Split(text, '&')) {
    if (piece.empty()) continue;
    const bool has_semicolon = piece.find(';') != kNpos;
    auto value = Unescape(CutTail(piece, '='));
    auto key = Unescape(piece);
    if (has_semicolon || !key || !value) {
      query.malformed = true;
    } else {
      query.pairs.push_back({std::move(*key), std::move(*value)});
    }
  }
  return query;
}

}  // namespace scalegate::triggers
