#include "cluster/client/blocking_client.h"

#include "cluster/client/api_client.h"
#include "cluster/client/keda_detection.h"
#include "cluster/client/live_reader.h"
#include "document/json/json.h"

namespace scalegate::cluster {

struct BlockingClient::State {
  State(std::unique_ptr<ApiClient> client, std::chrono::milliseconds limit)
      : api(std::move(client)), timeout(limit), reader(*api, unexported_metrics) {}

  ApiReply Send(ApiRequest request) {
    request.deadline = api->Now() + timeout;
    return BlockOn(api->executor(), api->Send(std::move(request)));
  }

  const std::unique_ptr<ApiClient> api;
  const std::chrono::milliseconds timeout;
  telemetry::Metrics unexported_metrics;
  LiveReader reader;
};

Result<std::unique_ptr<BlockingClient>> BlockingClient::Create(const Config& config,
                                                               std::chrono::milliseconds timeout) {
  Result<std::unique_ptr<ApiClient>> api = ApiClient::Create(config);
  if (!api) return api.error();
  return std::unique_ptr<BlockingClient>(
      new BlockingClient(std::make_unique<State>(std::move(*api), timeout)));
}

BlockingClient::BlockingClient(std::unique_ptr<State> state) : state_(std::move(state)) {}

BlockingClient::~BlockingClient() = default;

void BlockingClient::Stop() { state_->api->Stop(); }

std::chrono::seconds BlockingClient::ClockOffset() const { return state_->api->ClockOffset(); }

ApiReply BlockingClient::Get(const ResourcePath& path, std::string_view label_selector) {
  ApiRequest request{.path = path};
  if (!label_selector.empty()) request.AddParameter("labelSelector", label_selector);
  return state_->Send(std::move(request));
}

ApiReply BlockingClient::Query(const ResourcePath& path, std::string query) {
  return state_->Send({.path = path, .query = std::move(query)});
}

ApiReply BlockingClient::List(const ResourcePath& collection, std::string_view kind,
                              const std::function<void(Value)>& on_item, std::string_view name) {
  const auto complete = [&](Value item) {
    item.Set("apiVersion", collection.api_version);
    item.Set("kind", kind);
    on_item(std::move(item));
  };
  ApiRequest request{.path = collection, .on_item = complete};
  if (!name.empty()) request.SelectName(std::string(name));
  return BlockOn(state_->api->executor(), state_->api->List(std::move(request), state_->timeout));
}

ApiReply BlockingClient::Select(const ResourcePath& collection, std::string_view parameter,
                                std::string_view selector, const std::function<void(Value)>& on_item) {
  ApiRequest request{.path = collection, .on_item = on_item};
  request.AddParameter(parameter, selector);
  return BlockOn(state_->api->executor(), state_->api->List(std::move(request), state_->timeout));
}

ApiReply BlockingClient::Update(const ResourcePath& path, const Value& object) {
  return state_->Send({.method = "PUT", .path = path, .body = ToJson(object)});
}

ApiReply BlockingClient::Apply(const ResourcePath& path, const Value& object) {
  ApiRequest request{.method = "PATCH",
                     .path = path,
                     .body = ToJson(object),
                     .content_type = "application/apply-patch+yaml"};
  request.AddParameter("fieldManager", "scalegate");
  return state_->Send(std::move(request));
}

ApiReply BlockingClient::Delete(const ResourcePath& path) {
  return state_->Send({.method = "DELETE", .path = path});
}

Result<DetectedKeda> BlockingClient::DetectKeda() {
  return BlockOn(state_->api->executor(),
                 cluster::DetectKeda(*state_->api, state_->api->Now() + state_->timeout));
}

void BlockingClient::ReadLive(std::span<const inventory::Read> reads, inventory::ClusterView& view) {
  const Deadline deadline = state_->api->Now() + state_->timeout;
  MemoryPool pool;
  MemoryPool::Share memory(pool);
  BlockOn(state_->api->executor(),
          state_->reader.ReadLive({reads.begin(), reads.end()}, view, memory, deadline));
}

}  // namespace scalegate::cluster
