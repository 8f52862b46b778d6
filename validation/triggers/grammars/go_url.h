#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Go's net/url, which accepts and refuses other things than RFC 3986 does. Views point into the argument.
namespace scalegate::triggers {

struct Url {
  std::string scheme{};  // In lower case.
  std::string_view host{};
  std::string path{};           // Decoded.
  std::string_view raw_path{};  // As in Go, empty if encoding `path` gives it back.
  std::string_view query{};
  bool opaque = false;  // Such as `mailto:someone`.
};

std::optional<Url> ParseUrl(std::string_view text);
// It needs a scheme or a leading slash, and has no fragment.
std::optional<Url> ParseRequestUri(std::string_view text);

struct Query {
  struct Pair {
    std::string key;
    std::string value;
  };
  std::vector<Pair> pairs;
  bool malformed = false;  // A piece was left out for a `;` or a bad escape.

  // The first value of the key, or null.
  const std::string* Find(std::string_view key) const;
};

Query ParseQuery(std::string_view text);

}  // namespace scalegate::triggers
