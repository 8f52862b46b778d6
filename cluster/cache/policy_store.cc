#include "cluster/cache/policy_store.h"

namespace scalegate::cluster {
namespace {

// Each call of the listener goes through all policies, so a burst of changes is gathered into few calls.
constexpr std::chrono::milliseconds kPauseAfterPublishing{100};

}  // namespace

void PolicyStore::EndList() {
  policies_ = *std::exchange(listed_, std::nullopt);
  changed_.Set();
}

void PolicyStore::Put(const ObjectKey& key, const Value& object) {
  (listed_ ? *listed_ : policies_)[key.name] = std::make_shared<Value>(object);
  if (!listed_) changed_.Set();
}

void PolicyStore::Erase(const ObjectKey& key) {
  policies_.erase(key.name);
  changed_.Set();
}

void PolicyStore::Close() {
  closed_ = true;
  changed_.Set();
}

awaitable<void> PolicyStore::Publish(Listener listener, std::function<void()> on_published) {
  while (true) {
    co_await changed_.Wait();
    if (closed_) co_return;
    changed_ = Event();
    const std::function<void()> publish = [&listener, policies = policies_] {
      std::vector<Value> objects;
      for (const auto& entry : policies) objects.push_back(*entry.second);
      listener(objects);
    };
    try {
      co_await api_.RunBlocking(publish);
    } catch (const std::exception& error) {
      ReportCacheError(metrics_, Info(Kind::kScalingPolicy), error);
    }
    has_published_ = true;
    on_published();
    co_await api_.Sleep(kPauseAfterPublishing);
  }
}

}  // namespace scalegate::cluster
