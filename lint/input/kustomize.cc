#include "lint/input/kustomize.h"

#include <algorithm>

#include "document/yaml/yaml.h"
#include "lint/input/folders.h"
#include "lint/input/source.h"

namespace scalegate::lint {
namespace {

constexpr std::string_view kFileNames[] = {"kustomization.yaml", "kustomization.yml", "Kustomization"};

class Reader {
 public:
  explicit Reader(const PathResolver& resolve) : resolve_(resolve) {}

  Kustomization Read(const Value& file) && {
    read_.ns = file["namespace"].string();
    read_.name_prefix = file["namePrefix"].string();
    read_.name_suffix = file["nameSuffix"].string();
    AddPaths(file["bases"], read_.resources);
    AddPaths(file["resources"], read_.resources);
    AddPaths(file["components"], read_.components);
    for (const char* list : {"patchesStrategicMerge", "patches", "patchesJson6902"}) {
      for (const Value& entry : file[list].items()) AddPatch(entry);
    }
    for (const Value& entry : file["transformers"].items()) {
      for (const Value& transformer : Documents(entry.string())) {
        if (transformer["kind"].string().starts_with("Patch")) AddPatch(transformer);
        if (transformer["kind"] == "NamespaceTransformer") AddNamespace(transformer);
      }
    }
    AddMetadata("labels", file["commonLabels"]);
    for (const Value& entry : file["labels"].items()) AddMetadata("labels", entry["pairs"]);
    AddMetadata("annotations", file["commonAnnotations"]);
    for (const Value& entry : file["replacements"].items()) {
      AddReplacement(entry);
      for (const Value& document : Documents(entry["path"].string())) AddReplacement(document);
    }
    return std::move(read_);
  }

 private:
  std::string Resolve(std::string_view path) const { return path.empty() ? "" : resolve_(path); }

  void AddPaths(const Value& list, std::vector<std::string>& paths) const {
    for (const Value& entry : list.items()) {
      if (std::string path = Resolve(entry.string()); !path.empty()) paths.push_back(std::move(path));
    }
  }

  // Of a file, or of the text itself if it names none. There are none if it does not parse.
  std::vector<Value> Documents(std::string_view path_or_text) {
    Result<std::string> text = std::string(path_or_text);
    if (const std::string path = Resolve(path_or_text); !path.empty()) {
      read_.patch_files.push_back(path);
      text = ReadTextFile(path);
    }
    Result<std::vector<Value>> documents = text ? ParseYaml(*text) : text.error();
    return documents ? *std::move(documents) : std::vector<Value>();
  }

  void AddPatch(const Value& entry) {
    const Value& written = entry.is_string() ? entry : entry[entry["path"].is_string() ? "path" : "patch"];
    std::vector<Value> bodies = Documents(written.string());
    if (bodies.empty()) bodies.emplace_back();
    for (Value& body : bodies) {
      Value target = entry["target"];
      if (target.is_null()) target = Object{{"kind", body["kind"]}, {"name", body["metadata"]["name"]}};
      read_.patches.push_back({std::move(target), std::move(body)});
    }
  }

  // Transformers run after `namespace`.
  void AddNamespace(const Value& transformer) {
    const std::string_view ns = transformer["metadata"]["namespace"].string();
    const bool unset_only = transformer["unsetOnly"].boolean().value_or(false);
    if (ns.empty() || (unset_only && !read_.ns.empty())) return;
    read_.ns = ns;
    read_.keeps_namespaces = unset_only;
  }

  void AddMetadata(const char* key, const Value& pairs) {
    if (pairs.is_object())
      read_.patches.push_back({Value(), Object{{"metadata", Object{{key, pairs}}}}, false});
  }

  void AddReplacement(const Value& replacement) {
    for (const Value& each : replacement.items()) AddReplacement(each);
    for (const Value& target : replacement["targets"].items())
      read_.patches.push_back({target["select"], Value()});
  }

  const PathResolver& resolve_;
  Kustomization read_;
};

}  // namespace

bool IsKustomizationFile(std::string_view path) {
  return std::ranges::count(kFileNames, path.substr(path.rfind('/') + 1)) > 0;
}

Kustomization ParseKustomization(const Value& document, const PathResolver& resolve) {
  return Reader(resolve).Read(document);
}

std::optional<Result<Kustomization>> ReadKustomization(const std::string& folder) {
  for (const std::string_view name : kFileNames) {
    const std::string path = CanonicalPath(folder + '/' + std::string(name));
    if (path.empty()) continue;
    const Result<std::string> text = ReadTextFile(path);
    const Result<std::vector<Value>> documents = text ? ParseYaml(*text) : text.error();
    if (!documents) {
      return Error{FormatPlace(DisplayName(path), documents.error().position) + ": " +
                   documents.error().message};
    }
    // Flux's resource of the same name is often saved under this name too.
    if (documents->empty() || documents->front()["spec"].is_object()) continue;
    return ParseKustomization(documents->front(), [&](std::string_view named) {
      return CanonicalPath(named.starts_with('/') ? std::string(named) : folder + '/' + std::string(named));
    });
  }
  return std::nullopt;
}

}  // namespace scalegate::lint
