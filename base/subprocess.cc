#include "base/subprocess.h"

#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace scalegate {
namespace {

constexpr int kPollMilliseconds = 5;

Error NotStarted(int code) { return {"could not be run: " + std::generic_category().message(code)}; }

// The child's end stays open here too, so the pipe never ends and waiting on it never spins.
class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_, O_CLOEXEC) == 0) fcntl(ends_[0], F_SETFL, O_NONBLOCK);
  }
  Pipe(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) close(end);
  }

  int our_end() const { return ends_[0]; }
  int child_end() const { return ends_[1]; }

  // False if nothing is waiting.
  bool ReadInto(std::string& text) const {
    char buffer[1 << 16];
    const ssize_t count = read(our_end(), buffer, sizeof(buffer));
    if (count > 0) text.append(buffer, count);
    return count > 0;
  }

 private:
  int ends_[2] = {-1, -1};
};

std::vector<std::string> Environment(std::map<std::string, std::string> variables) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const size_t equals = text.find('='); equals != std::string_view::npos)
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  std::vector<std::string> entries;
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

std::vector<char*> Pointers(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Result<pid_t> Launch(const Subprocess& subprocess, const Pipe& out, const Pipe& err) {
  std::vector<std::string> arguments = subprocess.command;
  std::vector<std::string> environment = Environment(subprocess.environment);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, out.child_end(), STDOUT_FILENO);
  if (!subprocess.inherits_stderr) posix_spawn_file_actions_adddup2(&actions, err.child_end(), STDERR_FILENO);
  if (!subprocess.inherits_stdin)
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  // Asio's sockets are inheritable, and a program may leave a daemon behind.
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

  // The child must not inherit the signals that the server blocks or ignores.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int failure = posix_spawnp(&child, arguments.front().c_str(), &actions, &attributes,
                                   Pointers(arguments).data(), Pointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) return NotStarted(failure);
  return child;
}

// Reads until the child exits, rather than until the pipes close, which a grandchild could put off for ever.
Result<SubprocessOutput> Collect(const Subprocess& subprocess, pid_t child, const Pipe& out,
                                 const Pipe& err) {
  const auto start = std::chrono::steady_clock::now();
  SubprocessOutput output;
  std::optional<int> status;
  const auto stop = [&](std::string cause) {
    if (!status && kill(child, SIGKILL) == 0) waitpid(child, nullptr, 0);
    return Error{std::move(cause), {}, ErrorCode::kOverLimit};
  };
  while (output.out.size() + output.err.size() <= subprocess.max_output_mib << 20) {
    if (!status && subprocess.timeout && std::chrono::steady_clock::now() - start > *subprocess.timeout)
      return stop("did not finish in time");
    if (out.ReadInto(output.out) || err.ReadInto(output.err)) continue;
    if (status) {
      if (WIFSIGNALED(*status)) return stop(fmt::format("was ended by signal {}", WTERMSIG(*status)));
      output.status = WEXITSTATUS(*status);
      return output;
    }
    if (int code = 0; waitpid(child, &code, WNOHANG) != 0) {
      status = code;
    } else {
      pollfd ends[] = {{out.our_end(), POLLIN, 0}, {err.our_end(), POLLIN, 0}};
      poll(ends, std::size(ends), kPollMilliseconds);
    }
  }
  return stop(fmt::format("printed more than {} MiB", subprocess.max_output_mib));
}

}  // namespace

Result<SubprocessOutput> RunSubprocess(const Subprocess& subprocess) {
  const Pipe out;
  const Pipe err;
  if (out.our_end() < 0 || err.our_end() < 0) return NotStarted(errno);
  const Result<pid_t> child = Launch(subprocess, out, err);
  return child ? Collect(subprocess, *child, out, err) : child.error();
}

}  // namespace scalegate
