#include "base/base64.h"

#include <algorithm>

#include <absl/strings/escaping.h>

#include "base/text.h"

namespace scalegate {

std::string EncodeBase64(std::string_view bytes) { return absl::Base64Escape({bytes.data(), bytes.size()}); }

std::optional<std::string> DecodeBase64(std::string_view text) {
  std::string compact(text);
  std::erase_if(compact, [](char c) { return c == '\r' || c == '\n'; });
  // Unlike Go, Abseil also takes spaces, dots for padding, and no padding.
  const auto is_base64 = [](char c) { return IsAlphanumeric(c) || c == '+' || c == '/' || c == '='; };
  std::string bytes;
  if (compact.size() % 4 != 0 || !std::ranges::all_of(compact, is_base64) ||
      !absl::Base64Unescape(compact, &bytes))
    return std::nullopt;
  return bytes;
}

}  // namespace scalegate
