#include "tests/webhook/served_process.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include <fmt/core.h>

#include "base/text.h"
#include "document/json/json.h"
#include "tests/webhook/client.h"

namespace scalegate::test {
namespace {

int PortOf(std::string_view address) {
  return static_cast<int>(ParseInteger(Split(address, ':').back()).value_or(0));
}

}  // namespace

ServedProcess::ServedProcess(const e2e::Arguments& command)
    : process_(command, {.out = folder_ / "out", .err = folder_ / "log"}) {
  e2e::Await("the server to listen", [&] {
    const std::string log = std::filesystem::exists(folder_ / "log") ? Log() : "";
    if (!process_.Running()) throw std::runtime_error("the server has exited: " + Log());
    for (const std::string_view line : Split(log, '\n')) {
      const Result<Value> entry = ParseJson(std::string(line));
      if (!entry || (*entry)["msg"].string() != "listening") continue;
      port_ = PortOf((*entry)["webhook"].string());
      admin_port_ = PortOf((*entry)["admin"].string());
    }
    return port_ != 0 || admin_port_ != 0;  // The baseline has no admin port, and the audit no other.
  });
}

bool ServedProcess::IsReady() const {
  return Client(admin_port_, {.tls = false}).Call(Get("/readyz")).status == 200;
}

double ServedProcess::Metric(std::string_view series) const {
  return MetricValue(Client(admin_port_, {.tls = false}).Call(Get("/metrics")).body, series);
}

std::vector<std::filesystem::path> ServedProcess::Threads() const {
  const std::filesystem::directory_iterator threads(fmt::format("/proc/{}/task", process_.pid()));
  return {begin(threads), end(threads)};
}

double ServedProcess::CpuSeconds() const {
  // schedstat counts nanoseconds, where stat counts hundredths of a second.
  double nanoseconds = 0;
  for (const std::filesystem::path& thread : Threads())
    nanoseconds += std::stod(e2e::ReadText(thread / "schedstat"));
  return nanoseconds / 1e9;
}

double ServedProcess::StatusMib(std::string_view field) const {
  const std::string status = e2e::ReadText(fmt::format("/proc/{}/status", process_.pid()));
  return std::stod(status.substr(status.find(field) + field.size())) / 1024;
}

e2e::Arguments Serve(const e2e::Arguments& flags) {
  e2e::Arguments command{e2e::ScalegateBinary(), "serve", "--listen=127.0.0.1:0",
                         "--admin-listen=127.0.0.1:0"};
  // Tests that run in a pod must not find its cluster.
  const auto names_cluster = [](const std::string& flag) { return flag.starts_with("--kubeconfig"); };
  if (std::ranges::none_of(flags, names_cluster)) command.push_back("--standalone");
  command.insert(command.end(), flags.begin(), flags.end());
  return command;
}

}  // namespace scalegate::test
