#include "lint/render/chart_files.h"

#include <algorithm>
#include <filesystem>

#include <re2/re2.h>

#include "base/text.h"
#include "document/yaml/yaml.h"
#include "lint/input/mentions.h"

namespace scalegate::lint {
namespace {

std::string TextOf(const std::string& path) {
  Result<std::string> text = CanonicalPath(path).empty() ? Error{} : ReadTextFile(path);
  return text ? *std::move(text) : "";
}

// Null if the text does not parse.
Value FirstDocument(std::string_view text) {
  Result<std::vector<Value>> documents = ParseYaml(text);
  return documents && !documents->empty() ? std::move(documents->front()) : Value();
}

bool HasPackedDependency(const std::string& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator each(JoinPath(folder, "charts"), error), end;
       !error && each != end; each.increment(error)) {
    if (each->path().extension() == ".tgz") return true;
  }
  return false;
}

class ChartReader {
 public:
  ChartReader(const Repository& repository, const std::string& folder)
      : repository_(repository), folder_(folder) {}

  Chart Read() && {
    const Value metadata = FirstDocument(TextOf(JoinPath(folder_, "Chart.yaml")));
    chart_.name = metadata["name"].string();
    chart_.is_library = metadata["type"] == "library";
    chart_.may_fetch_schema = HasPackedDependency(folder_);
    ForEachBelow(repository_.helm_templates, folder_, [&](const std::string& path, const std::string& name) {
      // Any other belongs to a chart that merely lies in this one's folder.
      if (!IsInside(path, JoinPath(folder_, "templates")) && !IsInside(path, JoinPath(folder_, "charts")))
        return;
      const std::string text = TextOf(path);
      const bool defines_scaler = DefinesScaler(text);
      if (defines_scaler) chart_.scaler_templates.push_back(name);
      chart_.may_make_scaler =
          chart_.may_make_scaler || defines_scaler || ScanMentions(name, text).judged_kind;
    });

    const std::string defaults = TextOf(JoinPath(folder_, "values.yaml"));
    chart_.may_make_scaler = chart_.may_make_scaler || MayConfigureScaler(defaults);
    defaults_ = FirstDocument(defaults);
    ForEachBelow(repository_.files, folder_,
                 [&](const std::string& path, const std::string&) { AddOwnFile(path); });
    AddFilesBesideFolder();
    return std::move(chart_);
  }

 private:
  void AddOwnFile(const std::string& path) {
    // Helm has the drafts of json-schema.org built in.
    static const auto* const remote = new RE2(R"re("\$(?:ref|schema)"\s*:\s*"https?://(?:[^j]|j[^s]))re");
    if (FileName(path) == "values.schema.json" && RE2::PartialMatch(TextOf(path), *remote))
      chart_.may_fetch_schema = true;
    const std::string_view inside = std::string_view(path).substr(JoinPath(folder_, "").size());
    if (inside == "values.yaml" || inside.ends_with(".json") || inside.starts_with("crds/")) return;
    for (std::string folder = ParentPath(path); folder != folder_; folder = ParentPath(folder)) {
      if (repository_.files.contains(JoinPath(folder, "Chart.yaml"))) return;
    }
    // Deeper down, the same keys may be another tool's, above all if the chart is the whole repository.
    const bool is_beside = inside.find('/') == std::string_view::npos;
    const bool is_named_so = Lower(inside).find("values") != std::string::npos;
    const bool is_near = std::ranges::count(inside, '/') <= 1;
    if (inside.starts_with("ci/") || (is_beside && is_named_so)) {
      AddIfValues(path, false);
    } else if (is_named_so || is_near) {
      AddIfValues(path, true);
    }
  }

  // Only if no other chart lies there too.
  void AddFilesBesideFolder() {
    const std::string parent = ParentPath(folder_);
    std::vector<std::string> files;
    bool is_alone = true;
    ForEachBelow(repository_.files, parent, [&](const std::string& path, const std::string&) {
      if (FileName(path) == "Chart.yaml" && !IsInside(path, folder_)) is_alone = false;
      if (FileName(path).find("values") != std::string_view::npos && ParentPath(path) == parent)
        files.push_back(path);
    });
    for (const std::string& path : files) {
      if (is_alone) AddIfValues(path, true);
    }
  }

  void AddIfValues(const std::string& path, bool needs_known_keys) {
    const std::string text = TextOf(path);
    const Value values = FirstDocument(text);
    const auto known = std::ranges::count_if(
        values.members(), [&](const Member& member) { return defaults_.FindMember(member.key) != nullptr; });
    // One that does not parse is kept, so that the note on it names the cause.
    if (values.members().empty() && ParseYaml(text)) return;
    if (!values["apiVersion"].is_null() || !values["sops"].is_null()) return;
    if (needs_known_keys && known * 2 <= std::ssize(values.members())) return;
    chart_.values_files.push_back(path);
    chart_.may_make_scaler = chart_.may_make_scaler || MayConfigureScaler(text);
  }

  const Repository& repository_;
  const std::string& folder_;
  Value defaults_;
  Chart chart_;
};

}  // namespace

std::map<std::string, Chart> FindCharts(const Repository& repository) {
  std::map<std::string, Chart> charts;
  for (const auto& [path, name] : repository.files) {
    if (FileName(path) != "Chart.yaml") continue;
    const std::string folder = ParentPath(path);
    const std::string above = ParentPath(folder);
    if (FileName(above) != "charts" || !repository.files.contains(JoinPath(ParentPath(above), "Chart.yaml")))
      charts.emplace(folder, ChartReader(repository, folder).Read());
  }
  return charts;
}

bool MayConfigureScaler(std::string_view values) {
  static const auto* const words =
      new RE2(R"((?im)^[^#\n]*(?:triggers"?:|scaled(?:object|job)|maxreplica|horizontalpodautoscaler))");
  return RE2::PartialMatch({values.data(), values.size()}, *words);
}

}  // namespace scalegate::lint
