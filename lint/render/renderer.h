#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

// What running Helm and running kustomize have in common.
namespace scalegate::lint {

bool IsOnPath(std::string_view program);

// A private temporary folder, removed with all that it holds. A failed write shows when a renderer reads it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  // Canonical. Empty if it could not be made.
  const std::string& path() const { return path_; }
  // Returns the file's path.
  std::string Write(std::string_view relative, std::string_view text) const;

 private:
  std::string path_;
};

// Returns its output. It gets no cluster, plug-in or network, and limited time. An error's message is one
// short line, with nothing that the renderer quotes from a file. `mask` sees what it printed first.
Result<std::string> RunRenderer(std::vector<std::string> command, const Scratch& scratch,
                                const std::function<std::string(const std::string&)>& mask = {});

// As ParallelFor, but an interrupt waits for the calls under way, so that none leaves its Scratch behind.
void RenderInParallel(size_t count, const std::function<void(size_t index)>& render);

// Gives one note for each cause.
class RenderFailures {
 public:
  void Add(std::string name, const std::string& cause) { names_[cause].push_back(std::move(name)); }
  void AddNotes(std::string_view consequence, std::vector<std::string>& notes) const;

 private:
  std::map<std::string, std::vector<std::string>> names_;  // By cause.
};

inline constexpr std::string_view kRenderingIsOff = "rendering is switched off";

}  // namespace scalegate::lint
