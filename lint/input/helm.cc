#include "lint/input/helm.h"

#include <deque>
#include <filesystem>
#include <map>

#include "document/yaml/yaml.h"
#include "lint/input/source.h"

namespace scalegate::lint {
namespace {

namespace fs = std::filesystem;

// The working directory may be far larger than a repository.
constexpr size_t kMaxEntriesSearched = 50'000;

bool IsChart(const fs::path& folder, std::string_view name) {
  const Result<std::string> text = ReadTextFile(folder / "Chart.yaml");
  const Result<std::vector<Value>> documents = text ? ParseYaml(*text) : text.error();
  return documents && !documents->empty() && documents->front()["name"].string() == name;
}

// The shallowest folder with a chart of this name, or else the name.
fs::path FindChart(std::string_view name) {
  size_t searched = 0;
  for (std::deque<fs::path> folders = {"."}; !folders.empty(); folders.pop_front()) {
    if (IsChart(folders.front(), name)) return folders.front();
    std::error_code error;
    for (fs::directory_iterator each(folders.front(), error);
         !error && each != fs::directory_iterator() && ++searched < kMaxEntriesSearched;
         each.increment(error)) {
      const std::string entry = each->path().filename();
      if (each->is_directory(error) && !each->is_symlink(error) && entry[0] != '.' && entry != "node_modules")
        folders.push_back(each->path());
    }
  }
  return name;
}

}  // namespace

std::vector<RenderedPart> SplitHelmOutput(std::string_view text) {
  constexpr std::string_view kMarker = "---\n# Source: ";
  std::map<std::string_view, fs::path> charts;
  std::vector<RenderedPart> parts = {{"", text}};
  for (size_t at = text.find(kMarker); at != std::string_view::npos; at = text.find(kMarker, at + 1)) {
    const size_t start = at + kMarker.size();
    const size_t end = text.find('\n', start);
    const std::string_view file = text.substr(start, end - start);
    const size_t slash = file.find('/');
    const bool is_template = file.find("/templates/") != std::string_view::npos;
    if ((at > 0 && text[at - 1] != '\n') || end == std::string_view::npos || !is_template) continue;
    const auto [chart, is_new] = charts.try_emplace(file.substr(0, slash));
    if (is_new) chart->second = FindChart(chart->first);
    parts.back().text.remove_suffix(text.size() - at);
    parts.push_back({(chart->second / file.substr(slash + 1)).lexically_normal(), text.substr(end + 1)});
  }
  return parts;
}

}  // namespace scalegate::lint
