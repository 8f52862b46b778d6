#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// Time zones from a copy of the IANA database inside the binary, since a scratch image has none. Thread-safe.
namespace scalegate {

// Seconds east of UTC at a Unix time, for a name such as "Europe/Paris" or a fixed offset. Empty if unknown.
std::optional<int> UtcOffset(std::string_view zone, int64_t unix_seconds);

// "+05:30", "-08:00" or "02:00", in seconds.
std::optional<int> ParseFixedOffset(std::string_view text);

struct ZoneFile {
  std::string_view name;
  std::string_view bytes;  // In the TZif format of RFC 8536, version 2 or later.
};

// Sorted by name. Defined by the output of embed_zones.sh.
std::span<const ZoneFile> ZoneFiles();

}  // namespace scalegate
