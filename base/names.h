#pragma once

#include <string_view>

// Kubernetes' rules for names and labels.
namespace scalegate {

inline constexpr size_t kMaxLabelLength = 63;
inline constexpr size_t kMaxNameLength = 253;

// RFC 1123: lower-case letters, digits and inner hyphens, at most 63.
bool IsDnsLabel(std::string_view text);
// Such labels joined by dots, at most 253.
bool IsDnsSubdomain(std::string_view text);
// Empty, or at most 63 letters, digits and inner `-_.`.
bool IsLabelValue(std::string_view text);
// A non-empty label value, optionally after a DNS subdomain and a slash.
bool IsQualifiedName(std::string_view text);

}  // namespace scalegate
