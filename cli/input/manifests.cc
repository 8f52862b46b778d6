#include "cli/input/manifests.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "cli/input/documents.h"
#include "cli/input/func_yaml.h"
#include "cli/input/kustomize.h"

namespace scalegate::cli {
namespace {

namespace fs = std::filesystem;

bool IsClusterScoped(const ObjectKey& key) {
  if (const std::optional<Kind> kind = FindJudgedKind(key.group, key.kind)) return !Info(*kind).namespaced;
  return (key.group.empty() && (key.kind == "Namespace" || key.kind == "Node")) ||
         key.kind == "CustomResourceDefinition";
}

// An object that was meant as one of the judged kinds would otherwise pass unseen.
std::optional<Error> FindMistypedKind(const Value& object) {
  const Value& api_version = object["apiVersion"];
  const Value& kind = object["kind"];
  const std::string_view group = GroupOf(api_version.string());
  if (FindJudgedKind(group, kind.string())) return std::nullopt;
  for (const KindInfo& info : JudgedKinds()) {
    if (group == info.group() && NearestMatch(kind.string(), std::span(&info.name, 1))) {
      return Error{
          fmt::format("{} has no kind {}; did you mean {}?", group, Quote(kind.string()), Quote(info.name)),
          kind.position()};
    }
    // Other projects have a Function and a ScalingPolicy.
    const bool is_ours = info.group() == Info(Kind::kFunction).group();
    const bool wrong_group = NearestMatch(group, std::array{info.group()}) ||
                             (!is_ours && (group.find('.') == std::string_view::npos ||
                                           group.find("keda.") != std::string_view::npos));
    if (kind.string() == info.name && wrong_group) {
      return Error{fmt::format("a {} has the apiVersion {}, not {}", info.name, info.api_version,
                               Quote(api_version.string())),
                   api_version.position()};
    }
  }
  return std::nullopt;
}

// Whether a document that lacks apiVersion or kind is a manifest all the same, unlike Chart.yaml or
// values.yaml.
bool IsMeantAsManifest(const Value& document) {
  return document["metadata"].is_object() && document["spec"].is_object() &&
         (document["apiVersion"].is_string() || document["kind"].is_string());
}

// A kind such as AllowList may have items of its own, but then it has a name too.
bool IsList(const Value& document) {
  const std::string_view kind = document["kind"].string();
  return kind == "List" ||
         (kind.ends_with("List") && document["items"].is_array() && document["metadata"]["name"].is_null());
}

bool IsHelmTemplates(const fs::path& folder) {
  std::error_code ignored;
  return folder.filename() == "templates" && fs::exists(folder.parent_path() / "Chart.yaml", ignored);
}

// Such as tsconfig.json, whose comments are no JSON. Even a manifest that is cut short has one of these keys.
bool IsOtherJson(const Source& source) {
  return source.name().ends_with(".json") && source.text().find("apiVersion") == std::string::npos &&
         source.text().find("\"kind\"") == std::string::npos;
}

class Loader {
 public:
  Loader(std::string_view default_namespace, OtherDocuments others)
      : default_namespace_(default_namespace), others_(others) {}

  void AddStream(std::istream& stream) {
    Result<std::string> text = ReadText(stream);
    // Most likely, the command before the pipe has failed.
    if (text && text->empty()) inputs_.notes.emplace_back("standard input is empty");
    AddText("<stdin>", std::move(text), others_);
  }

  void AddPath(const std::string& path) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) return AddFile(path, others_);
    if (AddFolder(path) == 0) Refuse(path, {"this folder holds no .yaml, .yml or .json file"});
  }

  Inputs Finish() && { return std::move(inputs_); }

 private:
  // In name order. Leaves out hidden entries, a Node function's packages, and links to folders, which may
  // form a loop.
  size_t AddFolder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::path> entries;
    for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
         each.increment(error)) {
      const std::string name = each->path().filename();
      if (!name.starts_with('.') && name != "node_modules") entries.push_back(each->path());
    }
    if (error) Refuse(folder, {"cannot be read: " + error.message()});
    size_t found = error ? 1 : 0;
    std::ranges::sort(entries);
    for (const fs::path& entry : entries) {
      const std::string extension = Lower(entry.extension().string());
      if (IsHelmTemplates(entry)) {
        NoteSkipped(entry.lexically_normal().string(),
                    "these are templates; check the output of `helm template`");
      } else if (fs::is_directory(entry, error)) {
        if (!fs::is_symlink(entry, error)) found += AddFolder(entry);
      } else if ((extension == ".yaml" || extension == ".yml" || extension == ".json") &&
                 !fs::is_other(entry, error)) {
        AddFile(entry.lexically_normal(), OtherDocuments::kSkip);
        ++found;
      }
    }
    return found;
  }

  void AddFile(const std::string& path, OtherDocuments others) {
    std::error_code error;
    const fs::path identity = fs::canonical(path, error);
    if (!error && !seen_.insert(identity).second) return;
    if (!error && others == OtherDocuments::kSkip && patches_.Contains(identity)) {
      return NoteSkipped(path, "this is a patch; check the output of `kubectl kustomize`");
    }
    AddText(path, ReadTextFile(path), others);
  }

  void AddText(const std::string& name, Result<std::string> text, OtherDocuments others) {
    if (!text) return Refuse(name, text.error());
    const Source& source = inputs_.sources.emplace_back(name, std::move(*text));
    NoteReplacedBytes(source);
    for (Result<Value>& document : ParseDocuments(source)) {
      if (document) {
        AddDocument(std::move(*document), source, others);
      } else if (others == OtherDocuments::kSkip && IsOtherJson(source)) {
        return NoteSkipped(name, "this is neither plain JSON nor a manifest");
      } else {
        inputs_.errors.push_back({&source, document.error()});
      }
    }
  }

  void NoteReplacedBytes(const Source& source) {
    const std::string_view text = source.text();
    const size_t first = text.find("\uFFFD");
    if (first == std::string_view::npos) return;
    inputs_.notes.push_back(
        fmt::format("{}:{}: a character is not UTF-8 and, as by kubectl, is read as U+FFFD", source.name(),
                    std::ranges::count(text.substr(0, first), '\n') + 1));
  }

  void AddDocument(Value document, const Source& source, OtherDocuments others) {
    if (IsList(document)) return AddList(document, source);
    if (others == OtherDocuments::kSkip ? IsSurelyFuncYaml(document, source) : IsFuncYaml(document))
      return AddObject(FunctionFromFuncYaml(std::move(document), source), source, true);
    if (document["kind"].string().empty() || document["apiVersion"].string().empty())
      return AddOther(document, source, others);
    if (std::optional<Error> error = FindMistypedKind(document)) {
      inputs_.errors.push_back({&source, std::move(*error)});
      return;
    }
    AddObject(std::move(document), source, false);
  }

  void AddList(Value& list, const Source& source) {
    Value* items = list.FindMutable("items");
    if (items == nullptr || items->is_null()) return;
    if (!items->is_array()) inputs_.errors.push_back({&source, {"items must be a list", items->position()}});
    std::string_view item_kind = list["kind"].string();
    item_kind.remove_suffix(std::string_view("List").size());
    for (Value& item : items->mutable_items()) {
      // The API server leaves these out of the items of a typed list.
      if (!item_kind.empty() && item.is_object() && item["kind"].is_null()) {
        item.Set("apiVersion", list["apiVersion"]);
        item.Set("kind", item_kind);
      }
      if (!item.is_null()) AddDocument(std::move(item), source, OtherDocuments::kRefuse);
    }
  }

  void AddOther(const Value& document, const Source& source, OtherDocuments others) {
    const std::optional<std::string> foreign = DescribeForeignFuncYaml(document, source);
    if (others == OtherDocuments::kSkip && !IsMeantAsManifest(document)) {
      if (foreign) NoteSkipped(source.name(), *foreign);
      return;
    }
    const std::string cause =
        document.is_object()
            ? fmt::format("it has no {}", document["apiVersion"].string().empty() ? "apiVersion" : "kind")
            : fmt::format("it is {}, not a map", Describe(document.type()));
    inputs_.errors.push_back(
        {&source,
         {foreign.value_or("this is neither a manifest nor a func.yaml: " + cause), document.position()}});
  }

  void AddObject(Value object, const Source& source, bool from_func_yaml) {
    ObjectKey key = KeyOf(object);
    if (IsClusterScoped(key)) {
      key.ns.clear();
    } else if (key.ns.empty()) {
      key.ns = default_namespace_;
    }
    inputs_.manifests.push_back({std::move(object), std::move(key), &source, from_func_yaml});
  }

  void NoteSkipped(std::string_view name, std::string_view reason) {
    inputs_.notes.push_back(fmt::format("skipped {}: {}", name, reason));
  }

  void Refuse(const std::string& name, Error error) {
    inputs_.errors.push_back({&inputs_.sources.emplace_back(name, ""), std::move(error)});
  }

  std::string_view default_namespace_;
  OtherDocuments others_;
  std::set<std::string> seen_;
  KustomizePatches patches_;
  Inputs inputs_;
};

}  // namespace

std::string InputError::ToString() const {
  return fmt::format("{}: {}", FormatPlace(source->name(), error.position), error.message);
}

Inputs LoadManifests(std::span<const std::string> paths, std::string_view default_namespace,
                     std::istream& standard_input, OtherDocuments others) {
  Loader loader(default_namespace, others);
  for (const std::string& path : paths) {
    if (path == "-") {
      loader.AddStream(standard_input);
    } else {
      loader.AddPath(path);
    }
  }
  return std::move(loader).Finish();
}

}  // namespace scalegate::cli
