#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "tests/e2e/process.h"

namespace scalegate::test {

// A server in a child process, which logs its addresses as `scalegate serve` does. Destroying it kills it.
class ServedProcess {
 public:
  // Returns once it listens.
  explicit ServedProcess(const e2e::Arguments& command);

  int port() const { return port_; }
  int admin_port() const { return admin_port_; }
  e2e::Process& process() { return process_; }
  std::string Log() const { return e2e::ReadText(folder_ / "log"); }

  bool IsReady() const;
  double Metric(std::string_view series) const;

  std::vector<std::filesystem::path> Threads() const;  // Their folders in /proc.
  // From /proc, and for all threads.
  double CpuSeconds() const;
  double ResidentMib() const { return StatusMib("VmRSS:"); }
  double PeakMib() const { return StatusMib("VmHWM:"); }

 private:
  double StatusMib(std::string_view field) const;

  e2e::TemporaryFolder folder_;
  e2e::Process process_;
  int port_ = 0;
  int admin_port_ = 0;
};

// `scalegate serve` on free ports of 127.0.0.1, and then `flags`. It is standalone unless they name a
// cluster.
e2e::Arguments Serve(const e2e::Arguments& flags = {});

}  // namespace scalegate::test
