#include "base/names.h"

#include <algorithm>

#include "base/text.h"

namespace scalegate {
namespace {

bool HasAlphanumericEnds(std::string_view text) {
  return !text.empty() && IsAlphanumeric(text.front()) && IsAlphanumeric(text.back());
}

bool HasDnsLabelForm(std::string_view text) {
  return HasAlphanumericEnds(text) &&
         std::ranges::all_of(text, [](char c) { return IsDigit(c) || (c >= 'a' && c <= 'z') || c == '-'; });
}

}  // namespace

bool IsDnsLabel(std::string_view text) { return text.size() <= kMaxLabelLength && HasDnsLabelForm(text); }

bool IsDnsSubdomain(std::string_view text) {
  return text.size() <= kMaxNameLength && std::ranges::all_of(Split(text, '.'), HasDnsLabelForm);
}

bool IsLabelValue(std::string_view text) {
  const auto permitted = [](char c) { return IsAlphanumeric(c) || c == '-' || c == '_' || c == '.'; };
  return text.empty() || (text.size() <= kMaxLabelLength && HasAlphanumericEnds(text) &&
                          std::ranges::all_of(text, permitted));
}

bool IsQualifiedName(std::string_view text) {
  if (const size_t slash = text.find('/'); slash != std::string_view::npos) {
    if (!IsDnsSubdomain(text.substr(0, slash))) return false;
    text.remove_prefix(slash + 1);
  }
  return !text.empty() && IsLabelValue(text);
}

}  // namespace scalegate
