#include "lint/input/kustomize.h"

#include <algorithm>
#include <set>

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <fmt/core.h>

#include "base/names.h"
#include "base/text.h"
#include "base/wording.h"
#include "document/yaml/yaml.h"
#include "lint/input/documents.h"
#include "lint/input/folders.h"

namespace scalegate::lint {
namespace {

constexpr std::string_view kFileNames[] = {"kustomization.yaml", "kustomization.yml", "Kustomization"};

// Kustomize would fetch these, even if a local folder had the same name.
bool IsRemote(std::string_view path) {
  const std::string lower = Lower(path);
  const std::string_view host = std::string_view(lower).substr(0, lower.find('/'));
  return lower.find("://") != std::string::npos || host.find('@') != std::string_view::npos ||
         host.starts_with("git::") || host.starts_with("github.com");
}

// Some lists hold either a path or the YAML itself. Kustomize takes what is not YAML for a path.
bool IsInline(std::string_view entry) {
  if (entry.find(':') == std::string_view::npos || IsRemote(entry.substr(0, entry.find_first_of(" \n"))))
    return false;
  const Result<std::vector<Value>> documents = ParseYaml(entry);
  return documents && !documents->empty() && documents->front().is_object();
}

std::string Describe(const Source& source, const Error& error) {
  return FormatPlace(source.name(), error.position) + ": " + error.message;
}

// A map whose keys match in any case, as kustomize reads them with Go's JSON decoder.
struct Fields {
  const Value& operator[](std::string_view key) const {
    const auto found = std::ranges::find_if(map.members(), [&](const Member& member) {
      return absl::EqualsIgnoreCase(member.key, {key.data(), key.size()});
    });
    return found != map.members().end() ? found->value : Value::Null();
  }

  const Value& map;
};

class Reader {
 public:
  Reader(const Source& source, const std::string& folder) : folder_(folder), read_{.source = &source} {}

  Kustomization Read(const Value& document) && {
    const Fields file = FieldsOf(document);
    const Source& source = *read_.source;
    read_.ns = file["namespace"].string();
    read_.is_component = file["kind"] == "Component";
    for (const char* key : {"namePrefix", "nameSuffix", "commonLabels", "labels", "commonAnnotations"})
      read_.changes_metadata = read_.changes_metadata || !file[key].is_null();
    AddPaths(file["resources"], read_.resources);
    AddPaths(file["bases"], read_.resources);
    AddPaths(file["components"], read_.components);
    for (const char* list : {"patchesStrategicMerge", "patches", "patchesJson6902"}) {
      for (const Value& entry : file[list].items()) AddPatch(entry, source);
    }
    AddReplacements(file["replacements"], source);
    for (const char* list : {"transformers", "generators", "validators"}) {
      for (const Value& entry : file[list].items()) AddPlugins(entry);
    }
    for (const char* list : {"configMapGenerator", "secretGenerator"}) {
      for (const Value& generator : file[list].items()) AddGeneratorFiles(generator);
    }
    for (const char* list : {"configurations", "crds"}) {
      for (const Value& entry : file[list].items()) Resolve(entry.string());
    }
    Resolve(FieldsOf(file["openapi"])["path"].string());
    if (!file["helmCharts"].items().empty() || !file["helmChartInflationGenerator"].items().empty())
      Obstruct("has helmCharts, which kustomize may download");
    return std::move(read_);
  }

 private:
  // Go also folds some letters that are not ASCII, and of two spellings may take either. A path could hide
  // so.
  Fields FieldsOf(const Value& map) {
    std::set<std::string> keys;
    for (const Member& member : map.members()) {
      const bool is_ascii = std::ranges::all_of(member.key, absl::ascii_isascii);
      if (!is_ascii || !keys.insert(Lower(member.key)).second)
        Obstruct(fmt::format("has the ambiguous key {}", Quote(member.key)));
    }
    return {map};
  }

  void Obstruct(std::string_view cause) {
    if (read_.obstacle.empty()) read_.obstacle = fmt::format("{} {}", read_.source->name(), cause);
  }

  // Empty unless it is a local file or folder.
  std::string Resolve(std::string_view named) {
    if (named.empty()) return "";
    if (IsRemote(named)) {
      Obstruct("has a remote base or file");
      return "";
    }
    std::string path = CanonicalPath(JoinPath(folder_, named));
    if (path.empty()) {
      // It may be a broken patch, with a password in it.
      const bool is_text = named.find(':') != std::string_view::npos;
      Obstruct(is_text ? "has an entry that is neither YAML nor a file"
                       : fmt::format("names {}, which is not a file or folder here", Quote(named)));
    } else if (!IsFolder(path)) {
      read_.files.push_back(path);
    }
    return path;
  }

  void AddPaths(const Value& list, std::vector<std::string>& paths) {
    for (const Value& entry : list.items()) {
      if (std::string path = Resolve(entry.string()); !path.empty()) paths.push_back(std::move(path));
    }
  }

  void AddGeneratorFiles(const Value& settings) {
    const Fields generator = FieldsOf(settings);
    for (const Value& entry : generator["files"].items())
      Resolve(entry.string().substr(entry.string().find('=') + 1));
    for (const Value& entry : generator["envs"].items()) Resolve(entry.string());
    Resolve(generator["env"].string());
  }

  std::vector<Document> ReadFile(const std::string& path) {
    Result<std::string> text = ReadTextFile(path);
    if (!text) return {};
    read_.patch_files.push_back(path);
    const Source& source = read_.sources.emplace_back(DisplayName(path), *std::move(text));
    std::vector<Document> documents;
    for (Result<Value>& each : ParseDocuments(source)) {
      if (each) {
        documents.push_back({std::move(*each), &source});
      } else if (read_.obstacle.empty()) {
        read_.obstacle = Describe(source, each.error());
      }
    }
    return documents;
  }

  std::vector<Document> ReadFileOrText(const Value& entry, const Source& source) {
    return IsInline(entry.string()) ? ParseEmbeddedYaml(entry, source) : ReadFile(Resolve(entry.string()));
  }

  // A pattern is taken to match anything.
  void AddChange(const Value& target, Document body) {
    const std::string_view kind = target["kind"].string();
    const std::string_view name = target["name"].string();
    read_.patches.push_back({std::string(std::ranges::all_of(kind, IsAlphanumeric) ? kind : ""),
                             std::string(IsDnsLabel(name) ? name : ""), std::move(body.value), body.source});
  }

  void AddPatch(const Value& entry, const Source& source) {
    const Fields fields = FieldsOf(entry);
    const std::string_view path = fields["path"].string();
    std::vector<Document> bodies = entry.is_string() ? ReadFileOrText(entry, source)
                                   : !path.empty()   ? ReadFile(Resolve(path))
                                                     : ParseEmbeddedYaml(fields["patch"], source);
    if (bodies.empty()) bodies.push_back({Value(), &source});
    for (Document& body : bodies) {
      Value target = fields["target"];
      if (target.is_null())
        target = Object{{"kind", body.value["kind"]}, {"name", body.value["metadata"]["name"]}};
      AddChange(target, std::move(body));
    }
  }

  void AddTargets(const Value& replacement, const Source& source) {
    for (const Value& each : replacement.items()) AddTargets(each, source);
    // A change to the source shows in the targets, so it must not be fixed unseen either.
    if (replacement["source"].is_object()) AddChange(replacement["source"], {Value(), &source});
    for (const Value& target : replacement["targets"].items())
      AddChange(target["select"], {Value(), &source});
  }

  void AddReplacements(const Value& list, const Source& source) {
    for (const Value& entry : list.items()) {
      AddTargets(entry, source);
      for (const Document& each : ReadFile(Resolve(FieldsOf(entry)["path"].string())))
        AddTargets(each.value, source);
    }
  }

  void AddPlugins(const Value& entry) {
    if (IsInline(entry.string())) return AddPlugins(ParseEmbeddedYaml(entry, *read_.source));
    const std::string path = Resolve(entry.string());
    if (!IsFolder(path)) return AddPlugins(ReadFile(path));
    read_.plugin_folders.push_back(path);
    AddPluginsOfFolder(path);
  }

  // What the folder's kustomization lists, at any depth. If it did more, the result could name any file.
  void AddPluginsOfFolder(const std::string& start) {
    std::set<std::string> seen;
    for (std::vector<std::string> paths = {start}; !paths.empty();) {
      const std::string path = std::move(paths.back());
      paths.pop_back();
      if (path.empty() || !seen.insert(path).second) continue;
      if (!IsFolder(path)) {
        AddPlugins(ReadFile(path));
        continue;
      }
      for (const std::string_view name : kFileNames) {
        const Result<std::string> text = ReadTextFile(CanonicalPath(JoinPath(path, name)));
        const Result<std::vector<Value>> documents = text ? ParseYaml(*text) : text.error();
        if (!documents || documents->empty()) continue;
        const Fields file = FieldsOf(documents->front());
        for (const char* key : {"resources", "bases"}) {
          for (const Value& each : file[key].items())
            paths.push_back(CanonicalPath(JoinPath(path, each.string())));
        }
        for (const char* key : {"patches", "patchesStrategicMerge", "patchesJson6902", "replacements",
                                "transformers", "components"}) {
          if (file[key].items().empty()) continue;
          Obstruct("has transformers or generators that are patched themselves");
          AddChange(Value(), {Value(), read_.source});
        }
      }
    }
  }

  void AddPlugins(const std::vector<Document>& configurations) {
    for (const auto& [settings, source] : configurations) {
      const Fields plugin = FieldsOf(settings);
      const std::string_view kind = plugin["kind"].string();
      if (plugin["apiVersion"] != "builtin" || kind.starts_with("Helm")) {
        Obstruct("needs a plug-in");
        AddChange(Value(), {Value(), source});
      } else if (kind == "PatchTransformer") {
        AddPatch(settings, *source);
      } else if (kind == "ReplacementTransformer") {
        AddReplacements(plugin["replacements"], *source);
      } else if (kind.ends_with("Generator")) {
        AddGeneratorFiles(settings);
      } else {
        for (const char* key : {"path", "targetFilePath"}) Resolve(plugin[key].string());
        for (const Value& entry : plugin["paths"].items()) AddPatch(entry, *source);
        AddChange(plugin["target"], {Value(), source});
      }
    }
  }

  const std::string& folder_;
  Kustomization read_;
};

}  // namespace

bool Patch::MayChange(const ObjectKey& key) const {
  return (kind.empty() || kind == key.kind) && (name.empty() || name.find(key.name) != std::string::npos);
}

bool IsKustomizationFile(std::string_view path) { return std::ranges::count(kFileNames, FileName(path)) > 0; }

Kustomization ParseKustomization(const Value& document, const Source& source, const std::string& folder) {
  return Reader(source, folder).Read(document);
}

std::optional<Kustomization> ReadKustomization(const std::string& folder) {
  for (const std::string_view name : kFileNames) {
    const std::string path = JoinPath(folder, name);
    if (CanonicalPath(path).empty()) continue;
    const Result<std::string> text = ReadTextFile(path);
    const Result<std::vector<Value>> documents = text ? ParseYaml(*text) : text.error();
    // Flux's resource of the same name is often saved under this name too.
    const Value& document = documents && !documents->empty() ? documents->front() : Value::Null();
    if (document["spec"].is_object()) continue;
    std::list<Source> own;
    const Source& source = own.emplace_back(DisplayName(path), text ? *text : "");
    Kustomization read = ParseKustomization(document, source, folder);
    read.is_broken = !documents;
    if (!documents) read.obstacle = Describe(source, documents.error());
    read.files.push_back(path);
    read.sources.splice(read.sources.end(), own);
    return read;
  }
  return std::nullopt;
}

}  // namespace scalegate::lint
