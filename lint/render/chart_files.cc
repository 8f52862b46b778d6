#include "lint/render/chart_files.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include <re2/re2.h>

#include "base/text.h"
#include "document/yaml/yaml.h"
#include "lint/input/mentions.h"

namespace scalegate::lint {
namespace {

namespace fs = std::filesystem;

// Dependencies may multiply at each level.
constexpr int kMaxSubcharts = 200;

std::string TextOf(const std::string& path) {
  Result<std::string> text = CanonicalPath(path).empty() ? Error{} : ReadTextFile(path);
  return text ? *std::move(text) : "";
}

// Null if the text does not parse.
Value FirstDocument(std::string_view text) {
  Result<std::vector<Value>> documents = ParseYaml(text);
  return documents && !documents->empty() ? std::move(documents->front()) : Value();
}

std::set<std::string> EntriesOf(const std::string& folder) {
  std::set<std::string> paths;
  std::error_code error;
  for (fs::directory_iterator each(folder, error), end; !error && each != end; each.increment(error))
    paths.insert(each->path());
  return paths;
}

Value MetadataOf(const std::string& folder) { return FirstDocument(TextOf(JoinPath(folder, "Chart.yaml"))); }

class ChartReader {
 public:
  ChartReader(const Repository& repository, const std::string& folder)
      : repository_(repository), folder_(folder) {}

  Chart Read() && {
    const Value metadata = MetadataOf(folder_);
    chart_.name = metadata["name"].string();
    chart_.is_library = metadata["type"] == "library";
    chart_.subcharts = FindSubcharts(folder_, metadata);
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
  std::vector<Subchart> FindSubcharts(const std::string& folder, const Value& metadata) {
    std::map<std::string, std::string> folders;  // By the chart's name.
    std::set<std::string> packed;
    for (const std::string& path : EntriesOf(JoinPath(folder, "charts"))) {
      static const auto* const archive = new RE2(R"((.*?)-v?\d+\.\d.*\.tgz)");
      if (std::string name; RE2::FullMatch(std::string(FileName(path)), *archive, &name)) packed.insert(name);
      chart_.may_fetch_schema = chart_.may_fetch_schema || path.ends_with(".tgz");
      if (const Value own = MetadataOf(path); own.is_object())
        folders.emplace(own["name"].string(), CanonicalPath(path));
    }
    std::vector<Subchart> subcharts;
    std::map<std::string, std::string> unlisted = folders;
    // A chart of apiVersion v1 lists them in a file of their own.
    const Value requirements = FirstDocument(TextOf(JoinPath(folder, "requirements.yaml")));
    for (const Value& dependency :
         (requirements.is_null() ? metadata : requirements)["dependencies"].items()) {
      const std::string name(dependency["name"].string());
      const std::string found =
          folders.contains(name) ? folders[name] : FindLocal(folder, dependency["repository"].string());
      const std::string alias(dependency["alias"].string());
      unlisted.erase(name);
      if (found.empty()) continue;
      subcharts.push_back({alias.empty() ? name : alias, found, packed.contains(name)});
      chart_.needs_assembly = chart_.needs_assembly || (!folders.contains(name) && !packed.contains(name));
    }
    for (const auto& [name, found] : unlisted) subcharts.push_back({name, found});
    ancestors_.insert(folder);
    std::erase_if(subcharts, [&](const Subchart& each) {
      return ancestors_.contains(each.folder) || ++subchart_count_ > kMaxSubcharts;
    });
    for (Subchart& each : subcharts) {
      if (!IsInside(each.folder, JoinPath(folder_, "charts"))) ScanDependency(each.folder);
      each.subcharts = FindSubcharts(each.folder, MetadataOf(each.folder));
    }
    ancestors_.erase(folder);
    return subcharts;
  }

  // Empty unless the address is that of a chart in the repository.
  std::string FindLocal(const std::string& folder, std::string_view address) const {
    constexpr std::string_view kScheme = "file://";
    if (!address.starts_with(kScheme)) return "";
    const std::string path = CanonicalPath(JoinPath(folder, address.substr(kScheme.size())));
    return IsInside(path, repository_.RootOf(folder_)) && MetadataOf(path).is_object() ? path : "";
  }

  // It need not be among the inputs.
  void ScanDependency(const std::string& folder) {
    const FolderContents contents = ListFolder(folder, {});
    for (const FoundFile& file : contents.files) ScanSchema(file.path);
    for (const FoundFile& file : contents.helm_templates)
      chart_.may_make_scaler =
          chart_.may_make_scaler || ScanMentions(file.name, TextOf(file.path)).judged_kind;
  }

  void ScanSchema(const std::string& path) {
    // Helm has the drafts of json-schema.org built in.
    static const auto* const remote = new RE2(R"re("\$(?:ref|schema)"\s*:\s*"https?://(?:[^j]|j[^s]))re");
    if (FileName(path) == "values.schema.json" && RE2::PartialMatch(TextOf(path), *remote))
      chart_.may_fetch_schema = true;
  }

  void AddOwnFile(const std::string& path) {
    ScanSchema(path);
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
      is_alone = is_alone && (!path.ends_with("/Chart.yaml") || IsInside(path, folder_));
      if (!is_alone) return;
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
  std::set<std::string> ancestors_;
  int subchart_count_ = 0;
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

void AssembleChart(const std::string& folder, const std::vector<Subchart>& subcharts,
                   const std::string& into) {
  std::error_code ignored;
  const std::string charts = JoinPath(into, "charts");
  fs::create_directories(charts, ignored);
  for (const std::string& path : EntriesOf(folder)) {
    if (FileName(path) != "charts") fs::create_symlink(path, JoinPath(into, FileName(path)), ignored);
  }
  for (const std::string& path : EntriesOf(JoinPath(folder, "charts"))) {
    if (path.ends_with(".tgz")) fs::create_symlink(path, JoinPath(charts, FileName(path)), ignored);
  }
  std::set<std::string_view> placed;  // A chart may have several aliases.
  for (const Subchart& each : subcharts) {
    if (!each.is_packed && placed.insert(each.folder).second)
      AssembleChart(each.folder, each.subcharts, JoinPath(charts, std::to_string(placed.size())));
  }
}

bool MayConfigureScaler(std::string_view values) {
  static const auto* const words =
      new RE2(R"((?im)^[^#\n]*(?:triggers"?:|scaled(?:object|job)|maxreplica|horizontalpodautoscaler))");
  return RE2::PartialMatch({values.data(), values.size()}, *words);
}

}  // namespace scalegate::lint
