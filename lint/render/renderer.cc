#include "lint/render/renderer.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

#include <fmt/core.h>
#include <re2/re2.h>
#include <unistd.h>

#include "base/redaction.h"
#include "base/subprocess.h"
#include "base/text.h"
#include "base/wording.h"
#include "lint/input/folders.h"
#include "lint/input/parallel.h"

namespace scalegate::lint {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds kTimeout{30};
constexpr size_t kMaxOutputMib = 64;
constexpr size_t kMaxCauseLength = 240;

// Its port cannot exist, so dialling it fails before any look-up.
constexpr std::string_view kNowhere = "http://offline.invalid:99999";

// Remote references are refused before a renderer runs. This stops one that was disguised: Git may use no
// protocol, and HTTP goes through a proxy that is nowhere. So is the cluster, since Google Cloud's kubectl
// asks for its version first, and without a kubeconfig would ask localhost.
std::map<std::string, std::string> Isolation(const Scratch& scratch) {
  const std::string kubeconfig = scratch.Write("kubeconfig", fmt::format(R"(apiVersion: v1
kind: Config
clusters: [{{name: none, cluster: {{server: "{}"}}}}]
contexts: [{{name: none, context: {{cluster: none}}}}]
current-context: none
)",
                                                                         kNowhere));
  std::map<std::string, std::string> variables = {{"GIT_ALLOW_PROTOCOL", "none"},
                                                  {"KUBECONFIG", kubeconfig},
                                                  {"KUBERC", "off"},
                                                  {"HELM_PLUGINS", JoinPath(scratch.path(), "none")},
                                                  {"HELM_DEBUG", "false"},
                                                  {"NO_PROXY", ""},
                                                  {"no_proxy", ""}};
  for (const char* name : {"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"})
    variables[name] = kNowhere;
  return variables;
}

// Both programs wrap a cause in each step that led to it, and may print a whole patch or value after it.
std::string Cause(std::string text) {
  static const auto* const rewrites = new std::array<std::pair<RE2, const char*>, 10>{{
      {R"re((?s)^.*?(?:(?m:^)[Ee]rror: |err=<|err="(.*)"\s*$))re", R"(\1)"},
      {R"((?s)merging from generator .* does not exist;)", "what a generator extends does not exist;"},
      {R"((?s)literal sources \[.*)", "a literal is not written as a key and its value"},
      {R"((?s)(can't iterate over) .*)", R"(\1 ...)"},
      {R"((?s) with config: `.*`)", ""},
      {R"((?s)(?:Use --debug|&?\{[^}]|map\[|\[patch|\[\{|\n- at '|\n >).*)", ""},
      {R"((?s)^\s*accumulating .*': |^an error occurred .*missing dependencies: )", ""},
      {R"re(unknown field \\?"(\w+)\\?")re", R"(unknown field \1)"},
      {R"(\\")", "\""},
      {R"(\s+)", " "},
  }};
  for (const auto& [pattern, rewrite] : *rewrites) RE2::GlobalReplace(&text, pattern, rewrite);
  return Printable(RedactDriverText(Trim(text)), kMaxCauseLength);
}

}  // namespace

bool IsOnPath(std::string_view program) {
  const char* folders = std::getenv("PATH");
  return std::ranges::any_of(Split(folders != nullptr ? folders : "", ':'), [&](std::string_view folder) {
    const std::string path = JoinPath(std::string(folder), program);
    return access(path.c_str(), X_OK) == 0 && !IsFolder(path);
  });
}

Scratch::Scratch() {
  std::error_code error;
  std::string pattern = fs::temp_directory_path(error) / "scalegate-XXXXXX";
  if (!error && mkdtemp(pattern.data()) != nullptr) path_ = CanonicalPath(pattern);
}

Scratch::~Scratch() {
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

std::string Scratch::Write(std::string_view relative, std::string_view text) const {
  if (path_.empty()) return "";
  const fs::path file = path_ / fs::path(relative).relative_path();
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

Result<std::string> RunRenderer(std::vector<std::string> command, const Scratch& scratch,
                                const std::function<std::string(const std::string&)>& mask) {
  if (scratch.path().empty()) return Error{"no temporary folder can be made"};
  const std::string program = command.front();
  Result<SubprocessOutput> output = RunSubprocess({.command = std::move(command),
                                                   .environment = Isolation(scratch),
                                                   .timeout = kTimeout,
                                                   .max_output_mib = kMaxOutputMib});
  if (!output) return Error{fmt::format("{} {}", program, output.error().message)};
  if (output->status == 0) return std::move(output->out);
  const std::string cause = Cause(mask ? mask(output->err) : output->err);
  return Error{fmt::format("{} failed{}{}", program, cause.empty() ? "" : ": ", cause)};
}

void RenderInParallel(size_t count, const std::function<void(size_t index)>& render) {
  constexpr int kInterrupts[] = {SIGHUP, SIGINT, SIGTERM};
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int number : kInterrupts) sigaddset(&interrupts, number);
  std::vector<uint8_t> done(count);
  // It goes round again only after a signal that the process ignores.
  while (std::ranges::count(done, 0) > 0) {
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &interrupts, &before);
    ParallelFor(count, [&](size_t index) {
      sigset_t pending;
      sigpending(&pending);
      const auto is_deferred = [&](int number) {
        return sigismember(&pending, number) > sigismember(&before, number);
      };
      if (!std::ranges::any_of(kInterrupts, is_deferred) && std::exchange(done[index], 1) == 0) render(index);
    });
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
  }
}

void RenderFailures::AddNotes(std::string_view consequence, std::vector<std::string>& notes) const {
  for (const auto& [cause, names] : names_)
    notes.push_back(fmt::format("did not render {}{}: {}", JoinList(names, "and"), consequence, cause));
}

}  // namespace scalegate::lint
