// An HTTP response from the API server, whole, as a watch and as a list, and what is then read from its body.
#include <cstdint>
#include <cstdlib>

#include "cluster/claims/claim_lease.h"
#include "cluster/client/response_reader.h"
#include "document/json/json.h"

namespace scalegate {
namespace {

bool ReadBody(std::string text) {
  const bool was_json = static_cast<bool>(ParseJson(text));
  if (const Result<Value> lease = ParseJson(text)) {
    cluster::ReadLease(*lease, {});
    FormatTimestamp(cluster::LastClaimed(*lease));
  }
  cluster::PruneDeepJson(text, 3);
  if (was_json && !ParseJson(text)) std::abort();
  return true;
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using scalegate::cluster::ResponseReader;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  ResponseReader readers[] = {ResponseReader(), ResponseReader(scalegate::ReadBody),
                              ResponseReader(scalegate::ReadBody, ResponseReader::Pieces::kListItems)};
  for (ResponseReader& reader : readers) {
    const bool failed = reader.Feed(input.substr(0, size / 2)) || reader.Feed(input.substr(size / 2)) ||
                        (!reader.done() && reader.FeedEnd());
    if (!failed) scalegate::ReadBody(reader.TakeBody());
  }
  return 0;
}
