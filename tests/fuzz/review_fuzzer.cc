// The whole path of a review. Whatever comes in, the reply must be one that the API server accepts.
#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/base64.h"
#include "document/json/json.h"
#include "telemetry/log.h"
#include "tests/cluster/run_to_end.h"
#include "validation/triggers/catalog/catalog.h"
#include "webhook/admission_service.h"

namespace scalegate {
namespace {

void Require(bool holds) {
  if (!holds) std::abort();
}

void Review(const std::string& target, std::string body) {
  static telemetry::Metrics metrics;
  static const webhook::Reviewer reviewer(triggers::ScalerCatalog::BuiltIn(), false, nullptr, metrics);
  static webhook::AdmissionService service(reviewer, metrics, {});
  const http::Response reply =
      test::RunToEnd(service.Serve({"POST", target, "application/json", std::move(body)}));
  if (reply.status == http::Status::kBadRequest) return;

  const Value response = (*ParseJson(reply.body))["response"];
  Require(!response["uid"].string().empty());
  // Anything but 403 would be an exception, and only a limit lets the defaulter deny.
  Require(response["allowed"] == true || response["status"]["code"] == 403);
  Require(response["allowed"] == true || target == "/validate" || !reply.refusal.empty());
  // Flux answers these words by deleting the live object.
  for (const char* words : {"is immutable", "immutable field"})
    Require(response["status"]["message"].string().find(words) == std::string_view::npos);
  for (const Value& warning : response["warnings"].items()) {
    Require(std::ranges::none_of(warning.string(), [](uint8_t byte) { return byte < ' ' || byte == 0x7F; }));
  }
  if (!response["patch"].is_null()) {
    Require(target == "/mutate" && ParseJson(DecodeBase64(response["patch"].string()).value())->is_array());
  }
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  scalegate::telemetry::ConfigureLog(scalegate::telemetry::LogLevel::kError,
                                     scalegate::telemetry::LogFormat::kText);
  for (const char* target : {"/mutate", "/validate"}) scalegate::Review(target, {data, data + size});
  return 0;
}
