#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "base/result.h"
#include "cluster/client/api_types.h"
#include "cluster/client/detected_keda.h"
#include "cluster/client/kubeconfig.h"
#include "document/value.h"
#include "inventory/cluster_view.h"

namespace scalegate::cluster {

// The API server for code that can wait. Thread-safe. It keeps connections alive, renews credentials and
// obeys Retry-After; each request ends within the timeout.
class BlockingClient {
 public:
  // Loads the credentials, but does not connect yet.
  static Result<std::unique_ptr<BlockingClient>> Create(
      const Config& config, std::chrono::milliseconds timeout = std::chrono::seconds(30));
  ~BlockingClient();

  ApiReply Get(const ResourcePath& path, std::string_view label_selector = {});
  // A GET with any query, which is escaped and has no question mark.
  ApiReply Query(const ResourcePath& path, std::string query);
  // Hands over every item, page by page, each with its apiVersion and `kind`. `on_item` runs on another
  // thread while the caller waits, and must not use this client. A `name` selects the items that have it.
  ApiReply List(const ResourcePath& collection, std::string_view kind,
                const std::function<void(Value)>& on_item, std::string_view name = {});
  // As List, for the items that a `labelSelector` or `fieldSelector` parameter selects. They lack their kind.
  ApiReply Select(const ResourcePath& collection, std::string_view parameter, std::string_view selector,
                  const std::function<void(Value)>& on_item);
  // Conflicts unless the object's resourceVersion is the current one.
  ApiReply Update(const ResourcePath& path, const Value& object);
  // A server-side apply by the manager `scalegate`, without force.
  ApiReply Apply(const ResourcePath& path, const Value& object);
  ApiReply Delete(const ResourcePath& path);

  // Makes a verdict's `reads` and records them in the view, as the server does.
  void ReadLive(std::span<const inventory::Read> reads, inventory::ClusterView& view);

  // See keda_detection.h.
  Result<DetectedKeda> DetectKeda();

  // How far the API server's clock is ahead of ours, as of its last reply.
  std::chrono::seconds ClockOffset() const;

  // Makes the requests under way, and all later ones, fail at once.
  void Stop();

 private:
  struct State;
  explicit BlockingClient(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace scalegate::cluster
