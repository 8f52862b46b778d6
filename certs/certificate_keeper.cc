#include "certs/certificate_keeper.h"

#include <condition_variable>

#include "telemetry/log.h"

namespace scalegate::certs {

CertificateKeeper::CertificateKeeper(std::unique_ptr<CertificateSource> source, telemetry::Metrics& metrics,
                                     OnChange on_change)
    : source_(std::move(source)),
      on_change_(std::move(on_change)),
      expiry_(metrics.GetGauge("scalegate_certificate_expiry_timestamp_seconds",
                               "When the serving certificate expires, in Unix time; 0 while there is none.")),
      failures_(metrics.GetCounter("scalegate_certificate_refresh_failures_total",
                                   "Failed attempts to reload, renew or publish the certificate.")) {
  AdoptPair();
  thread_ = std::jthread([this](const std::stop_token& stop) { Run(stop); });
}

std::shared_ptr<const KeyPair> CertificateKeeper::current() const {
  const std::lock_guard lock(mutex_);
  return current_;
}

bool CertificateKeeper::ready() const {
  const auto pair = current();
  return pair != nullptr && pair->IsValidAt(CertificateTimeNow() + clock_correction_.load());
}

void CertificateKeeper::Run(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any stopped;
  std::unique_lock lock(mutex);
  while (!stop.stop_requested()) {
    Refresh();
    stopped.wait_for(lock, stop, source_->interval(), [] { return false; });
  }
}

void CertificateKeeper::Refresh() {
  const std::optional<Error> error = source_->Refresh(CertificateTimeNow());
  const std::string failure = error ? error->message : "";
  if (error) failures_.Increment();
  if (error && failure != last_failure_) {
    telemetry::LogError("cannot refresh the certificate", {{"error", failure}});
  }
  last_failure_ = failure;
  const std::chrono::seconds correction = source_->clock_correction();
  if (clock_correction_.exchange(correction).count() == 0 && correction.count() != 0) {
    telemetry::LogWarning("this machine's clock is wrong, so certificates follow the API server's",
                          {{"api_server_ahead_seconds", correction.count()}});
  }
  AdoptPair();
}

void CertificateKeeper::AdoptPair() {
  std::shared_ptr<const KeyPair> pair = source_->pair();
  if (pair == current()) return;
  if (on_change_) on_change_(*pair);
  expiry_.Set(static_cast<double>(pair->not_after.time_since_epoch().count()));
  telemetry::LogInfo(
      "serving a new certificate",
      {{"valid_seconds", (pair->not_after - CertificateTimeNow() - clock_correction_.load()).count()}});
  const std::lock_guard lock(mutex_);
  current_ = std::move(pair);
}

}  // namespace scalegate::certs
