#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "cluster/cache/reflector.h"

namespace scalegate::cluster {

// Keeps ScalingPolicies whole, and hands them to a listener that compiles them. Used on the API's thread.
class PolicyStore final : public ObjectStore {
 public:
  using Listener = std::function<void(std::span<const Value>)>;

  PolicyStore(Api& api, telemetry::Metrics& metrics) : api_(api), metrics_(metrics) {}

  void BeginList() override { listed_.emplace(); }
  void EndList() override;
  void Put(const ObjectKey& key, const Value& object) override;
  void Erase(const ObjectKey& key) override;

  // Calls `listener` on another thread, never with half a list, and once for all the changes that come while
  // it runs. Calls `on_published` after each. Returns after Close.
  awaitable<void> Publish(Listener listener, std::function<void()> on_published);
  void Close();
  bool has_published() const { return has_published_; }

 private:
  using Policies = std::map<std::string, std::shared_ptr<const Value>>;

  Api& api_;
  telemetry::Metrics& metrics_;
  Policies policies_;
  std::optional<Policies> listed_;  // While a list is under way.
  Event changed_;
  bool closed_ = false;
  bool has_published_ = false;
};

}  // namespace scalegate::cluster
