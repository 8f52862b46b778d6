#include "tests/e2e/process.h"

#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace scalegate::e2e {
namespace {

bool Redirect(int descriptor, const std::string& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, 0600);
  return file >= 0 && dup2(file, descriptor) >= 0;
}

}  // namespace

void Await(const std::string& what, const std::function<bool()>& condition, std::chrono::seconds deadline) {
  const auto end = std::chrono::steady_clock::now() + deadline;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) throw std::runtime_error("timed out waiting for " + what);
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

std::string ReadText(const std::string& path) {
  const std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << in.rdbuf();
  return text.str();
}

void WriteText(const std::string& path, const std::string& text) {
  if (!(std::ofstream(path, std::ios::binary) << text)) throw std::runtime_error("cannot write " + path);
}

TemporaryFolder::TemporaryFolder() {
  const char* parent = std::getenv("TEST_TMPDIR");
  path_ = (parent != nullptr ? parent : std::filesystem::temp_directory_path()) / "scalegate.XXXXXX";
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot create " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Process::Process(const Arguments& command, const Files& files, const Arguments& environment) {
  // No proxy, since everything is on loopback, whatever name it goes by.
  Arguments words = {"env", "NO_PROXY=*", "no_proxy=*"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  for (const std::string& path : {files.out, files.err}) std::ofstream(path, std::ios::app).flush();

  const pid_t parent = getpid();
  pid_ = fork();
  if (pid_ < 0) throw std::runtime_error("cannot start " + command.front());
  if (pid_ > 0) return;
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent && Redirect(0, files.in, O_RDONLY) &&
      Redirect(1, files.out, O_WRONLY | O_APPEND) && Redirect(2, files.err, O_WRONLY | O_APPEND)) {
    std::signal(SIGPIPE, SIG_DFL);
    execv("/usr/bin/env", argv.data());
  }
  _exit(127);
}

Process::~Process() {
  Signal(SIGKILL);
  Wait();
}

void Process::Signal(int signal) const {
  if (!status_) kill(pid_, signal);
}

bool Process::Running() {
  Reap(WNOHANG);
  return !status_;
}

int Process::Wait() {
  while (!status_) Reap(0);
  return *status_;
}

void Process::Reap(int options) {
  int status = 0;
  if (status_ || waitpid(pid_, &status, options) != pid_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Output Execute(const Arguments& command, const std::string& input, const Arguments& environment) {
  const TemporaryFolder folder;
  const Process::Files files{.in = folder / "in", .out = folder / "out", .err = folder / "err"};
  WriteText(files.in, input);
  const int status = Process(command, files, environment).Wait();
  return {status, ReadText(files.out), ReadText(files.err)};
}

std::string Must(const Output& output) {
  if (output.status == 0) return output.out;
  throw std::runtime_error("exit status " + std::to_string(output.status) + ": " + output.out + output.err);
}

std::string ScalegateBinary() {
  return std::filesystem::absolute(std::filesystem::exists("cli/scalegate") ? "cli/scalegate"
                                                                            : "bazel-bin/cli/scalegate");
}

}  // namespace scalegate::e2e
