// An HTTP response from the API server, whole and as a watch, and what is then read from its body.
#include <cstdint>
#include <cstdlib>

#include "cluster/claim_lease.h"
#include "cluster/response_reader.h"
#include "resources/json.h"

namespace scalegate {
namespace {

bool ReadBody(std::string text) {
  const bool was_json = static_cast<bool>(ParseJson(text));
  if (const Result<Value> lease = ParseJson(text)) {
    ReadClaimants(*lease, {});
    FormatTimestamp(LastClaimed(*lease));
  }
  PruneDeepJson(text, 3);
  if (was_json && !ParseJson(text)) std::abort();
  return true;
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using scalegate::ResponseReader;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  for (const bool is_watch : {false, true}) {
    ResponseReader reader(is_watch ? ResponseReader::LineSink(scalegate::ReadBody) : nullptr);
    const bool failed = reader.Feed(input.substr(0, size / 2)) || reader.Feed(input.substr(size / 2)) ||
                        (!reader.done() && reader.FeedEnd());
    if (!failed) scalegate::ReadBody(reader.TakeBody());
  }
  return 0;
}
