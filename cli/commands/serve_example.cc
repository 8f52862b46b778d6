#include "cli/commands/serve_example.h"

#include <cstdlib>

#include <fmt/core.h>
#include <unistd.h>

namespace scalegate::cli {
namespace {

constexpr std::string_view kReview =
    R"({"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","request":{"uid":"1",)"
    R"("kind":{"group":"keda.sh","kind":"ScaledObject"},"operation":"CREATE","namespace":"shop",)"
    R"("object":{"metadata":{"name":"orders"},"spec":{"scaleTargetRef":{"name":"orders"},)"
    R"("triggers":[{"type":"cron","metadata":{"timezone":"Europe/Pariss","start":"0 8 * * *",)"
    R"("end":"0 18 * * *","desiredReplicas":"5"}}]}}}})";

std::string WriteTemporary(std::string_view text) {
  const char* folder = std::getenv("TMPDIR");
  // The path goes between single quotes.
  const bool usable =
      folder != nullptr && *folder == '/' && std::string_view(folder).find('\'') == std::string_view::npos;
  std::string path = fmt::format("{}/scalegate-XXXXXX", usable ? folder : "/tmp");
  const int file = mkstemp(path.data());
  if (file < 0) return "";
  const bool written = write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size());
  close(file);
  if (!written) unlink(path.c_str());
  return written ? path : "";
}

std::string Reachable(std::string_view address) {
  const bool everywhere = address.starts_with("0.0.0.0:") || address.starts_with("[::]:");
  return everywhere ? fmt::format("127.0.0.1{}", address.substr(address.rfind(':'))) : std::string(address);
}

}  // namespace

CurlExample::CurlExample(std::string_view address, std::string_view certificate_pem)
    : certificate_file_(WriteTemporary(certificate_pem)),
      command_(fmt::format(
          "curl -sS {} -H 'Content-Type: application/json' 'https://{}/validate' -d '{}'",
          certificate_file_.empty() ? "--insecure" : fmt::format("--cacert '{}'", certificate_file_),
          Reachable(address), kReview)) {}

CurlExample::~CurlExample() {
  if (!certificate_file_.empty()) unlink(certificate_file_.c_str());
}

}  // namespace scalegate::cli
