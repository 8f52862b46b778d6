#include "lint/render/kustomize.h"

#include <filesystem>

#include "document/yaml/yaml.h"
#include "lint/input/objects.h"
#include "lint/render/renderer.h"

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

// Removes the annotation. Returns the file that it names, relative to the wrapper.
std::string TakeOrigin(Value& object) {
  const Result<std::vector<Value>> origin =
      ParseYaml(object["metadata"]["annotations"][kOriginAnnotation].string());
  if (!origin || origin->empty()) return "";
  Value& metadata = *object.FindMutable("metadata");
  metadata.FindMutable("annotations")->Erase(kOriginAnnotation);
  if (metadata["annotations"].members().empty()) metadata.Erase("annotations");
  return std::string(origin->front()["path"].string());
}

// An origin names only the file. Of its objects of the kind, the best has the longest name that the rendered
// one contains, and then the same namespace.
const Manifest* FindWritten(const ObjectKey& key, std::span<const Manifest> file) {
  const Manifest* best = nullptr;
  const auto likeness = [&](const Manifest& each) {
    const bool contains = key.name.find(each.key.name) != std::string::npos;
    return std::tuple(each.key.kind == key.kind, contains ? each.key.name.size() : 0, each.key.ns == key.ns);
  };
  for (const Manifest& each : file) {
    if (best == nullptr || likeness(each) > likeness(*best)) best = &each;
  }
  return best != nullptr && (best->key.kind == key.kind || best->key.name == key.name) ? best : nullptr;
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

  KustomizeOutput output;
  const Source& source =
      output.read.sources.emplace_back(overlay.kustomization->source->name(), *std::move(text));
  ReadObjects(source, Strictness::kSkipParseErrors, inputs.options, output.read);
  for (Manifest& manifest : output.read.manifests) {
    const std::string origin = (fs::path(folder) / TakeOrigin(manifest.object)).lexically_normal();
    const std::string file = origin.starts_with(root) ? CanonicalPath(origin.substr(root.size())) : "";
    const Manifest* written = FindWritten(manifest.key, graph.ManifestsOf(file));
    if (written != nullptr) {
      manifest.ignored = written->ignored;
      manifest.supporting = written->supporting;
    }
    output.resources.push_back({.manifest = &manifest,
                                .key = manifest.key,
                                .written = written,
                                .rendered_with = overlay.name,
                                .excluded = written == nullptr && inputs.options.excludes.Match(file)});
  }
  return output;
}

}  // namespace scalegate::lint
