#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

// Child processes and files for tests. What goes wrong throws, which fails the test with the reason.
namespace scalegate::e2e {

using Arguments = std::vector<std::string>;

// Polls until `condition` holds. The deadline is generous, for busy machines.
void Await(const std::string& what, const std::function<bool()>& condition,
           std::chrono::seconds deadline = std::chrono::seconds(120));

std::string ReadText(const std::string& path);
void WriteText(const std::string& path, const std::string& text);

// Removed with all it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

// A child, found on PATH. It is killed when this is destroyed, or when the thread that started it ends.
class Process {
 public:
  struct Files {
    std::string in = "/dev/null";
    std::string out{};
    std::string err{};
  };

  // `environment` holds NAME=value entries that are added to ours.
  Process(const Arguments& command, const Files& files, const Arguments& environment = {});
  Process(const Process&) = delete;
  ~Process();

  pid_t pid() const { return pid_; }
  void Signal(int signal) const;
  bool Running();
  // The exit status, or 128 plus the signal.
  int Wait();

 private:
  void Reap(int options);

  pid_t pid_ = 0;
  std::optional<int> status_;
};

struct Output {
  int status = 0;
  std::string out;
  std::string err;
};

Output Execute(const Arguments& command, const std::string& input = "", const Arguments& environment = {});
// The standard output, or an exception unless the status is 0.
std::string Must(const Output& output);

// The built binary, whether the test runs under Bazel or from the root of the checkout.
std::string ScalegateBinary();

}  // namespace scalegate::e2e
