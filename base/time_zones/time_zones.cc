#include "base/time_zones/time_zones.h"

#include <algorithm>
#include <memory>

#include <absl/time/internal/cctz/include/cctz/zone_info_source.h>
#include <absl/time/time.h>

#include "base/text.h"

namespace scalegate {
namespace {

using absl::time_internal::cctz::ZoneInfoSource;

const ZoneFile* FindZoneFile(std::string_view name) {
  const std::span<const ZoneFile> files = ZoneFiles();
  const auto file = std::ranges::lower_bound(files, name, {}, &ZoneFile::name);
  return file != files.end() && file->name == name ? &*file : nullptr;
}

class EmbeddedSource : public ZoneInfoSource {
 public:
  explicit EmbeddedSource(std::string_view bytes) : rest_(bytes) {}

  size_t Read(void* into, size_t size) override {
    size = rest_.copy(static_cast<char*>(into), size);
    rest_.remove_prefix(size);
    return size;
  }

  int Skip(size_t size) override {
    rest_.remove_prefix(std::min(size, rest_.size()));
    return 0;
  }

 private:
  std::string_view rest_;
};

std::unique_ptr<ZoneInfoSource> OpenEmbedded(
    const std::string& name,
    const std::function<std::unique_ptr<ZoneInfoSource>(const std::string&)>& /*from_disk*/) {
  const ZoneFile* file = FindZoneFile(name);
  return file != nullptr ? std::make_unique<EmbeddedSource>(file->bytes) : nullptr;
}

}  // namespace

std::optional<int> ParseFixedOffset(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.size() != 5 || text[2] != ':' || std::ranges::count_if(text, IsDigit) != 4) return std::nullopt;
  const int64_t hours = *ParseInteger(text.substr(0, 2));
  const int64_t minutes = *ParseInteger(text.substr(3));
  if (hours > 23 || minutes > 59) return std::nullopt;
  return static_cast<int>((hours * 60 + minutes) * (negative ? -60 : 60));
}

std::optional<int> UtcOffset(std::string_view zone, int64_t unix_seconds) {
  // Abseil remembers every name that it is asked for, so it gets only real ones.
  absl::TimeZone loaded;
  if (FindZoneFile(zone) == nullptr || !absl::LoadTimeZone(std::string(zone), &loaded))
    return ParseFixedOffset(zone);
  return loaded.At(absl::FromUnixSeconds(unix_seconds)).offset;
}

}  // namespace scalegate

// Abseil's hook for zone data from elsewhere than /usr/share/zoneinfo.
absl::time_internal::cctz_extension::ZoneInfoSourceFactory
    absl::time_internal::cctz_extension::zone_info_source_factory = scalegate::OpenEmbedded;
