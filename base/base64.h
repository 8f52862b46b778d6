#pragma once

#include <optional>
#include <string>
#include <string_view>

// The standard alphabet with padding, as Kubernetes writes bytes in JSON.
namespace scalegate {

std::string EncodeBase64(std::string_view bytes);
// Skips line breaks, as Go does.
std::optional<std::string> DecodeBase64(std::string_view text);

}  // namespace scalegate
