#include "lint/render/kustomize.h"

#include <filesystem>

#include "document/yaml/yaml.h"
#include "lint/input/objects.h"
#include "lint/render/renderer.h"
#include "lint/render/substitution.h"

namespace scalegate::lint {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kOriginAnnotation = "config.kubernetes.io/origin";
constexpr std::string_view kWrapperFolder = "wrapper";
constexpr std::string_view kCopyFolder = "copy";

void CopyWithEdits(const Overlay& overlay, const Inputs& inputs, const Scratch& scratch) {
  WalkOverlays(overlay, [&](const Overlay& each) {
    for (const std::string& file : each.kustomization->files) {
      const auto edited = inputs.edited.find(file);
      const Result<std::string> text =
          edited != inputs.edited.end() ? edited->second->text() : ReadBytesOfFile(file);
      if (text) scratch.Write(std::string(kCopyFolder) + file, *text);
    }
    return true;
  });
}

// A kustomization around the overlay, which asks for each object's origin. `root` stands for /.
Value Wrapper(const Overlay& overlay, const std::string& root, const std::string& folder) {
  // Kustomize takes no absolute folder. These start with `..`, so none can look like a URL.
  const auto relative = [&](const std::vector<std::string>& paths) {
    Array list;
    for (const std::string& path : paths)
      list.emplace_back(fs::path(root + path).lexically_relative(folder).string());
    return list;
  };
  Value wrapper = overlay.sync != nullptr ? overlay.sync->kustomization : Value();
  wrapper.Set("resources", relative(overlay.sync != nullptr ? overlay.kustomization->resources
                                                            : std::vector{overlay.folder}));
  if (overlay.sync != nullptr) wrapper.Set("components", relative(overlay.kustomization->components));
  wrapper.Set("buildMetadata", Array(1, "originAnnotations"));
  return wrapper;
}

// Removes the annotation, and returns it.
std::string TakeOrigin(Value& object) {
  std::string origin(object["metadata"]["annotations"][kOriginAnnotation].string());
  if (origin.empty()) return "";
  Value& metadata = *object.FindMutable("metadata");
  metadata.FindMutable("annotations")->Erase(kOriginAnnotation);
  if (metadata["annotations"].members().empty()) metadata.Erase("annotations");
  return origin;
}

// The files that an object may come from, and none if it was generated. A patch that sets all its annotations
// takes its origin away, and kustomize then names the patch.
std::vector<std::string> FilesOfOrigin(const std::string& origin, const Overlay& overlay,
                                       const std::string& root, const std::string& folder) {
  const Result<std::vector<Value>> documents = ParseYaml(origin);
  const Value& fields = documents && !documents->empty() ? documents->front() : Value::Null();
  if (fields["configuredBy"]["kind"].string().ends_with("Generator")) return {};
  if (fields["path"].is_string()) {
    const std::string path = (fs::path(folder) / fields["path"].string()).lexically_normal();
    return {path.starts_with(root) ? CanonicalPath(path.substr(root.size())) : ""};
  }
  std::vector<std::string> files;
  WalkOverlays(overlay, [&](const Overlay& each) {
    files.insert(files.end(), each.kustomization->resources.begin(), each.kustomization->resources.end());
    return true;
  });
  return files;
}

// Of the files' objects of the kind, the best has the longest name that the rendered one contains, and then
// the same namespace.
const Manifest* FindWritten(const ObjectKey& key, std::span<const std::string> files,
                            const OverlayGraph& graph) {
  const Manifest* best = nullptr;
  std::tuple<bool, size_t, bool> best_likeness;
  for (const std::string& file : files) {
    for (const Manifest& each : graph.ManifestsOf(file)) {
      const bool is_same_kind = each.key.kind == key.kind;
      if (!is_same_kind && each.key.name != key.name) continue;
      const bool contains = key.name.find(each.key.name) != std::string::npos;
      const std::tuple likeness(is_same_kind, contains ? each.key.name.size() : 0, each.key.ns == key.ns);
      if (best != nullptr && likeness <= best_likeness) continue;
      best = &each;
      best_likeness = likeness;
    }
  }
  return best;
}

}  // namespace

std::vector<std::string> FindKustomize() {
  if (IsOnPath("kustomize")) return {"kustomize", "build"};
  if (IsOnPath("kubectl")) return {"kubectl", "kustomize"};
  return {};
}

Result<KustomizeOutput> RunKustomize(std::vector<std::string> command, const Overlay& overlay,
                                     const OverlayGraph& graph, const Inputs& inputs) {
  const Scratch scratch;
  const std::string folder = JoinPath(scratch.path(), kWrapperFolder);
  const std::string root = overlay.is_edited ? JoinPath(scratch.path(), kCopyFolder) : "";
  if (overlay.is_edited) CopyWithEdits(overlay, inputs, scratch);
  scratch.Write(std::string(kWrapperFolder) + "/kustomization.yaml", ToYaml(Wrapper(overlay, root, folder)));
  // The wrapper of a folder that has no kustomization names its files.
  if (overlay.reads_outside || (overlay.sync != nullptr && !overlay.kustomization->files.empty()))
    command.emplace_back("--load-restrictor=LoadRestrictionsNone");
  command.insert(command.end(), {"--", folder});
  Result<std::string> text = RunRenderer(std::move(command), scratch);
  if (!text) return text.error();
  if (overlay.sync != nullptr && overlay.sync->post_build.is_object())
    text = ApplySubstitutions(*text, overlay.sync->post_build);

  KustomizeOutput output;
  const Source& source =
      output.read.sources.emplace_back(overlay.kustomization->source->name(), *std::move(text));
  ReadObjects(source, Strictness::kSkipParseErrors, inputs.options, output.read);
  std::map<std::string, std::vector<std::string>> files_by_origin;
  for (Manifest& manifest : output.read.manifests) {
    const auto [entry, is_new] = files_by_origin.try_emplace(TakeOrigin(manifest.object));
    std::vector<std::string>& files = entry->second;
    if (is_new) files = FilesOfOrigin(entry->first, overlay, root, folder);
    const Manifest* written = FindWritten(manifest.key, files, graph);
    if (written != nullptr) {
      manifest.ignored = written->ignored;
      manifest.supporting = written->supporting;
    }
    output.resources.push_back({.manifest = &manifest,
                                .key = manifest.key,
                                .written = written,
                                .rendered_with = overlay.name,
                                .excluded = written == nullptr && files.size() == 1 &&
                                            inputs.options.excludes.Match(files.front())});
  }
  return output;
}

}  // namespace scalegate::lint
