#include "lint/render/gitops.h"

#include <algorithm>
#include <functional>

#include <fmt/core.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include "base/text.h"

namespace scalegate::lint {
namespace {

constexpr std::string_view kArgoGroup = "argoproj.io";

std::span<const Value> SourcesOf(const Value& spec) {
  if (spec["sources"].is_array()) return spec["sources"].items();
  return {&spec["source"], spec["source"].is_object() ? 1U : 0U};
}

const Value& ApplicationSpec(const Value& object) {
  return object["kind"] == "ApplicationSet" ? object["spec"]["template"]["spec"] : object["spec"];
}

bool Lists(const Value& list, std::string_view text) {
  return std::ranges::count(list.items(), text, &Value::string) > 0;
}

// A path from the root of the repository that holds `manifest`. That may be a folder of the checkout, as in
// a collection of examples. Empty if there is no such file or folder.
std::string FindFromRoot(std::string_view relative, const Manifest& manifest, const Inputs& inputs) {
  const std::string& file = inputs.PathOf(manifest.source);
  if (file.empty()) return "";
  while (relative.starts_with('/')) relative.remove_prefix(1);
  const std::string root = inputs.repository->RootOf(file);
  std::string found;
  for (std::string folder = ParentPath(file);; folder = ParentPath(folder)) {
    if (std::string path = CanonicalPath(JoinPath(folder, relative)); IsInside(path, root)) found = path;
    if (folder.size() <= root.size()) return found;
  }
}

bool IsChart(const std::string& folder, const Inputs& inputs) {
  return !folder.empty() && inputs.repository->files.contains(JoinPath(folder, "Chart.yaml"));
}

// Empty for a source that is a chart of a registry, or only holds values.
std::string FolderOfArgoSource(const Value& source, const Manifest& application, const Inputs& inputs) {
  const std::string_view path = source["path"].string();
  return path.empty() || source["chart"].is_string() ? "" : FindFromRoot(path, application, inputs);
}

// The keys that Flux's spec and Argo CD's `kustomize` share with a kustomization.
Value AsKustomization(const Value& settings) {
  Value kustomization = Object();
  for (const char* key :
       {"namePrefix", "nameSuffix", "components", "commonLabels", "commonAnnotations", "replicas"}) {
    if (!settings[key].is_null()) kustomization.Set(key, settings[key]);
  }
  if (!settings["patches"].items().empty()) kustomization.Set("patches", settings["patches"]);
  return kustomization;
}

void AddFluxSync(const Manifest& manifest, const Inputs& inputs, std::vector<Sync>& syncs) {
  const Value& spec = manifest.object["spec"];
  const std::string_view path = spec["path"].string();
  // Every repository has a root, so that path is no sign that the source is this one.
  if (path.find_first_not_of("./") == std::string_view::npos && spec["sourceRef"]["name"] != "flux-system")
    return;
  Value kustomization = AsKustomization(spec);
  if (spec["targetNamespace"].is_string()) kustomization.Set("namespace", spec["targetNamespace"]);
  const Value& metadata = spec["commonMetadata"];
  if (metadata["annotations"].is_object()) kustomization.Set("commonAnnotations", metadata["annotations"]);
  if (metadata["labels"].is_object())
    kustomization.Set("labels", Array(1, Object{{"pairs", metadata["labels"]}}));
  syncs.push_back({&manifest, FindFromRoot(path, manifest, inputs), true, "", std::move(kustomization),
                   spec["postBuild"]});
}

void AddArgoSync(const Manifest& manifest, const Value& source, const Inputs& inputs,
                 std::vector<Sync>& syncs) {
  const Value& directory = source["directory"];
  if (!directory["include"].is_null() || !directory["exclude"].is_null() || !source["plugin"].is_null())
    return;
  Value kustomization = AsKustomization(source["kustomize"]);
  if (const Value& ns = source["kustomize"]["namespace"]; ns.is_string()) kustomization.Set("namespace", ns);
  syncs.push_back(
      {&manifest, FolderOfArgoSource(source, manifest, inputs), directory["recurse"] == Value(true),
       std::string(manifest.object["spec"]["destination"]["namespace"].string()), std::move(kustomization)});
}

void AddFile(std::string path, bool may_be_missing, ChartRelease& release) {
  release.is_incomplete = release.is_incomplete || (path.empty() && !may_be_missing);
  if (!path.empty()) release.files.push_back(std::move(path));
}

ChartRelease FluxRelease(const Manifest& applied, const Manifest& written, const Inputs& inputs) {
  const Value& spec = applied.object["spec"];
  const Value& chart = spec["chart"]["spec"];
  if (chart["sourceRef"]["kind"] == "HelmRepository" || chart["chart"].string().empty()) return {};
  ChartRelease release{
      .chart = FindFromRoot(chart["chart"].string(), written, inputs),
      .name = std::string(spec["releaseName"].string()),
      .ns = std::string(spec["targetNamespace"].string()),
      .values = spec["values"],
      .is_incomplete = !spec["valuesFrom"].items().empty() || !spec["postRenderers"].items().empty()};
  if (release.name.empty()) release.name = (release.ns.empty() ? "" : release.ns + '-') + applied.key.name;
  if (release.ns.empty()) release.ns = applied.key.ns;
  for (const Value& file : chart["valuesFiles"].items())
    AddFile(FindFromRoot(file.string(), written, inputs), chart["ignoreMissingValuesFiles"] == Value(true),
            release);
  return release;
}

ChartRelease ArgoRelease(const Manifest& applied, const Value& source, const Manifest& written,
                         const Inputs& inputs) {
  const Value& helm = source["helm"];
  ChartRelease release{
      .chart = FolderOfArgoSource(source, written, inputs),
      .name = helm["releaseName"].is_string() ? std::string(helm["releaseName"].string()) : applied.key.name,
      .ns = std::string(applied.object["spec"]["destination"]["namespace"].string()),
      .values = helm["valuesObject"],
      .is_incomplete = !helm["fileParameters"].is_null()};
  if (release.chart.empty()) return release;
  if (release.values.is_null()) {
    for (Document& each : ParseEmbeddedYaml(helm["values"], *applied.source))
      release.values = std::move(each.value);
  }
  for (const Value& entry : helm["valueFiles"].items()) {
    // `$name/` is the root of another source, which is usually this repository too.
    const std::string_view file = entry.string();
    const std::string path = file.starts_with('$') || file.starts_with('/')
                                 ? FindFromRoot(file.substr(file.find('/') + 1), written, inputs)
                                 : CanonicalPath(JoinPath(release.chart, file));
    AddFile(IsInside(path, inputs.repository->RootOf(release.chart)) ? path : "",
            helm["ignoreMissingValueFiles"] == Value(true), release);
  }
  for (const Value& parameter : helm["parameters"].items()) {
    std::string value(parameter["value"].string());
    if (!value.starts_with('{')) RE2::GlobalReplace(&value, R"(\\?,)", R"(\\,)");
    release.flags.push_back(fmt::format("--set{}={}={}",
                                        parameter["forceString"] == Value(true) ? "-string" : "",
                                        parameter["name"].string(), value));
  }
  return release;
}

bool IgnoresReplicas(const Value& difference) {
  return Lists(difference["jsonPointers"], "/spec/replicas") ||
         Lists(difference["jqPathExpressions"], ".spec.replicas") ||
         Lists(difference["managedFieldsManagers"], "kube-controller-manager");
}

bool Selects(const Value& difference, const ObjectKey& workload) {
  const auto matches = [&](const char* key, const std::string& text) {
    const std::string pattern(difference[key].string());
    // An ApplicationSet fills in names.
    return pattern.empty() || pattern.find("{{") != std::string::npos ||
           fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  };
  return matches("group", workload.group) && matches("kind", workload.kind) && matches("name", workload.name);
}

}  // namespace

std::span<const Value> ArgoSources(const Manifest& manifest) {
  if (manifest.key.group != kArgoGroup || manifest.key.kind != "Application") return {};
  return SourcesOf(manifest.object["spec"]);
}

bool IsHelmRelease(const Manifest& manifest) {
  return manifest.key.kind == "HelmRelease" && manifest.key.group == "helm.toolkit.fluxcd.io";
}

bool IsFluxKustomization(const Manifest& manifest) {
  return manifest.key.kind == "Kustomization" && manifest.key.group == "kustomize.toolkit.fluxcd.io";
}

std::vector<Sync> FindSyncs(const Inputs& inputs) {
  std::vector<Sync> syncs;
  for (const Manifest& manifest : inputs.manifests) {
    if (IsFluxKustomization(manifest)) AddFluxSync(manifest, inputs, syncs);
    for (const Value& source : ArgoSources(manifest)) AddArgoSync(manifest, source, inputs, syncs);
  }
  std::erase_if(syncs,
                [&](const Sync& sync) { return !IsFolder(sync.folder) || IsChart(sync.folder, inputs); });
  return syncs;
}

std::vector<ChartRelease> FindChartReleases(const Manifest& applied, const Manifest& written,
                                            const Inputs& inputs) {
  std::vector<ChartRelease> releases;
  if (IsHelmRelease(applied)) releases.push_back(FluxRelease(applied, written, inputs));
  for (const Value& source : ArgoSources(applied))
    releases.push_back(ArgoRelease(applied, source, written, inputs));
  std::erase_if(releases, [&](const ChartRelease& release) { return !IsChart(release.chart, inputs); });
  for (ChartRelease& release : releases) {
    release.description = fmt::format("{} in {}", written.key.ToString(), written.source->name());
    release.owner = &written;
    release.written_values = InlineValues(written.object, *written.source);
  }
  return releases;
}

std::set<std::string> FindDeployedFolders(const Inputs& inputs) {
  std::set<std::string> folders;
  for (const Sync& sync : FindSyncs(inputs)) folders.insert(sync.folder);
  for (const Manifest& manifest : inputs.manifests) {
    if (IsHelmRelease(manifest)) folders.insert(FluxRelease(manifest, manifest, inputs).chart);
  }
  std::erase_if(folders, std::not_fn(IsFolder));
  return folders;
}

std::vector<Document> InlineValues(const Value& object, const Source& source) {
  std::vector<Document> values;
  if (object["kind"] == "HelmRelease") values.push_back({object["spec"]["values"], &source});
  for (const Value& chart : object["helmCharts"].items()) values.push_back({chart["valuesInline"], &source});
  if (!object["kind"].string().starts_with("Application")) return values;
  for (const Value& each : SourcesOf(ApplicationSpec(object))) {
    std::ranges::move(ParseEmbeddedYaml(each["helm"]["values"], source), std::back_inserter(values));
    values.push_back({each["helm"]["valuesObject"], &source});
  }
  return values;
}

IgnoredReplicas::IgnoredReplicas(const Inputs& inputs) {
  for (const Manifest& manifest : inputs.manifests) {
    if (manifest.key.group != kArgoGroup) continue;
    const Value& spec = ApplicationSpec(manifest.object);
    // Without this option the field is only left out of the comparison, and each sync still sets it.
    if (!Lists(spec["syncPolicy"]["syncOptions"], "RespectIgnoreDifferences=true")) continue;
    for (const Value& difference : spec["ignoreDifferences"].items()) {
      if (!IgnoresReplicas(difference)) continue;
      for (const Value& source : SourcesOf(spec)) {
        if (source["path"].is_string())
          differences_.emplace(FolderOfArgoSource(source, manifest, inputs), &difference);
      }
    }
  }
}

bool IgnoredReplicas::Covers(const ObjectKey& workload, const std::string& folder) const {
  for (const std::string& scope : {folder, std::string()}) {
    for (auto [each, end] = differences_.equal_range(scope); each != end; ++each) {
      if (Selects(*each->second, workload)) return true;
    }
  }
  return false;
}

}  // namespace scalegate::lint
