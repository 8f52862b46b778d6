#include "validation/triggers/harmless_values.h"

#include <algorithm>

#include "base/credentials.h"
#include "base/text.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {

bool IsHarmlessValue(const ScalerCatalog& catalog, std::string_view type, std::string_view key,
                     std::string_view value) {
  if (key.find(kFromEnv) != std::string_view::npos) return LooksLikeVariableName(value);
  for (KedaRelease release = kNewestRelease; release >= kOldestRelease; release = Previous(release)) {
    const ScalerSpec* spec = catalog.Find(type, release);
    if (spec == nullptr) return false;
    const auto meaning = spec->keys.find(key);
    if (meaning == spec->keys.end()) continue;
    const Parameter& parameter = spec->parameters[meaning->second.parameter];
    return !parameter.secret && !parameter.sensitive && !MayHoldCredential(value);
  }
  return false;
}

bool LooksLikeVariableName(std::string_view text) {
  const auto is_separator = [](char c) { return c == '_' || c == '.' || c == '-'; };
  if (!std::ranges::all_of(text, [&](char c) { return IsAlphanumeric(c) || is_separator(c); })) return false;
  const bool has_digit = std::ranges::any_of(text, IsDigit);
  const bool has_separator = std::ranges::any_of(text, is_separator);
  if (std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; }))
    return has_separator && !has_digit;
  return !has_digit || (!IsDigit(text.front()) && text.find('_') != std::string_view::npos);
}

}  // namespace scalegate::triggers
