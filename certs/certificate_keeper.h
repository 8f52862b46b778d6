#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "certs/certificate_source.h"
#include "telemetry/metrics.h"

namespace scalegate::certs {

// Keeps the server's certificate current on a thread of its own, and reports its expiry. Thread-safe.
class CertificateKeeper {
 public:
  using OnChange = std::function<void(const KeyPair&)>;

  // `on_change` receives each pair before current() does: one that the source already has from within this
  // constructor, and later ones on the keeper's thread. `metrics` must outlive the keeper.
  CertificateKeeper(std::unique_ptr<CertificateSource> source, telemetry::Metrics& metrics,
                    OnChange on_change = {});

  // Null until there is one. The pointer changes only when the pair does.
  std::shared_ptr<const KeyPair> current() const;
  // Whether there is a certificate and it is valid now.
  bool ready() const;

 private:
  void Run(const std::stop_token& stop);
  void Refresh();
  void AdoptPair();

  std::unique_ptr<CertificateSource> source_;
  OnChange on_change_;
  telemetry::Gauge& expiry_;
  telemetry::Counter& failures_;
  std::string last_failure_;
  std::atomic<std::chrono::seconds> clock_correction_{};

  mutable std::mutex mutex_;
  std::shared_ptr<const KeyPair> current_;  // Guarded by mutex_.

  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace scalegate::certs
