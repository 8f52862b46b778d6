// What the API client reads: an HTTP response, whole, as a watch and as a list, and then its body; a proxy's
// reply; and the settings that choose a proxy.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cluster/claims/claim_lease.h"
#include "cluster/client/list_splitter.h"
#include "cluster/client/proxy.h"
#include "cluster/client/response_reader.h"
#include "cluster/client/tunnel.h"
#include "document/json/json.h"
#include "tests/cluster/run_to_end.h"

namespace scalegate::cluster {
namespace {

bool ReadBody(std::string text) {
  const bool was_json = static_cast<bool>(ParseJson(text));
  if (const Result<Value> lease = ParseJson(text)) {
    ReadLease(*lease, {});
    FormatTimestamp(LastClaimed(*lease));
  }
  PruneDeepJson(text, 3);
  if (was_json && !ParseJson(text)) std::abort();
  return true;
}

void ReadResponse(std::string_view input) {
  ResponseReader readers[] = {ResponseReader(), ResponseReader(ReadBody),
                              ResponseReader(ReadBody, ResponseReader::Pieces::kListItems)};
  const size_t half = input.size() / 2;
  for (ResponseReader& reader : readers) {
    const bool failed = reader.Feed(input.substr(0, half)) || reader.Feed(input.substr(half)) ||
                        (!reader.done() && reader.FeedEnd());
    if (!failed) ReadBody(reader.TakeBody());
  }
}

// The items, and last the envelope.
std::vector<std::string> SplitList(std::string_view text, size_t piece_size) {
  std::vector<std::string> parts;
  const ListSplitter::Sink keep = [&](std::string item) {
    parts.push_back(std::move(item));
    return true;
  };
  ListSplitter splitter;
  std::string envelope;
  for (size_t offset = 0; offset < text.size(); offset += piece_size)
    splitter.Feed(text.substr(offset, piece_size), keep, envelope);
  parts.push_back(std::move(envelope));
  return parts;
}

// Gives out `unread` in pieces, and drops what is written.
class MemoryStream final : public Stream {
 public:
  MemoryStream(std::string_view& unread, size_t piece_size) : unread_(unread), piece_size_(piece_size) {}

  awaitable<std::optional<Error>> Open() override { co_return std::nullopt; }
  awaitable<std::optional<Error>> Write(std::string_view /*bytes*/) override { co_return std::nullopt; }
  awaitable<Result<size_t>> ReadSome(std::span<char> buffer) override {
    const size_t count = unread_.copy(buffer.data(), std::min(buffer.size(), piece_size_));
    unread_.remove_prefix(count);
    co_return Result<size_t>(count);
  }
  void Close() override {}

 private:
  std::string_view& unread_;
  size_t piece_size_;
};

// How many bytes the handshake took, or nothing if it failed.
std::optional<size_t> Handshake(std::string_view reply, bool socks, size_t piece_size) {
  std::string_view unread = reply;
  const std::unique_ptr<Stream> tunnel =
      TunnelStream(std::make_unique<MemoryStream>(unread, piece_size), {.socks = socks, .user = "user"},
                   {.host = "api.example.com", .port = "6443"});
  if (test::RunToEnd(tunnel->Open())) return std::nullopt;
  return reply.size() - unread.size();
}

void ReadProxyReply(std::string_view reply) {
  if (Handshake(reply, true, 1) != Handshake(reply, true, SIZE_MAX)) std::abort();
  // What follows the first empty line is the server's.
  const size_t end = std::min(reply.find("\r\n\r\n"), reply.find("\n\n"));
  const std::optional<size_t> taken = Handshake(reply, false, SIZE_MAX);
  if (taken && (end == std::string_view::npos || *taken != end + (reply[end] == '\r' ? 4 : 2))) std::abort();
}

// `entries` comes first in NO_PROXY, and `last` after it.
bool UsesProxy(const std::string& host, const std::string& entries, const std::string& last) {
  // setenv would keep every value that it was ever given.
  static char proxy[] = "HTTPS_PROXY=proxy.example.com:3128";
  static char no_proxy[256];
  std::snprintf(no_proxy, sizeof no_proxy, "NO_PROXY=%.160s,%s", entries.c_str(), last.c_str());
  putenv(proxy);
  putenv(no_proxy);
  const Result<std::optional<Proxy>> found = FindProxy("", {.host = host, .port = "6443"});
  if (!found) std::abort();
  return found->has_value();
}

void ReadProxySettings(const std::string& text) {
  // No entry, however malformed, hides a later one.
  const char* const hosts[] = {"api.example.com", "192.0.2.1", "2001:db8::1"};
  const std::string host = hosts[text.size() % std::size(hosts)];
  if (UsesProxy(host, text, host)) std::abort();
  // A proxy-url is used or refused, and never passed over.
  const Result<ServerUrl> server = ParseServerUrl(text);
  const Result<std::optional<Proxy>> proxy = FindProxy(text, server ? *server : ServerUrl());
  if (!text.empty() && proxy && !proxy->has_value()) std::abort();
}

}  // namespace
}  // namespace scalegate::cluster

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate::cluster;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  ReadResponse(input);
  if (SplitList(input, size) != SplitList(input, 1 + size % 5)) std::abort();
  ReadProxyReply(input);
  ReadProxySettings(std::string(input));
  return 0;
}
