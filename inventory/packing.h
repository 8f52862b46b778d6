#pragma once

#include <string>
#include <string_view>

#include "inventory/summaries.h"

// Summaries as bytes, which take a fifth of the memory of their strings, maps and vectors. The format never
// leaves the process, so unpacking trusts its input.
namespace scalegate::inventory {

std::string PackKey(const ObjectKey& key);
ObjectKey UnpackKey(std::string_view bytes);

// Without its key.
std::string Pack(const Summary& summary);
Summary Unpack(std::string_view key_bytes, std::string_view bytes);

// About how much memory these take as they are.
size_t Footprint(const Summary& summary);
size_t Footprint(const Value& document);

}  // namespace scalegate::inventory
