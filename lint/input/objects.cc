#include "lint/input/objects.h"

#include <algorithm>

#include <fmt/core.h>

#include "admission/placeholders.h"
#include "base/text.h"
#include "base/wording.h"
#include "lint/input/documents.h"
#include "lint/input/func_yaml.h"
#include "lint/input/ignore_comments.h"
#include "lint/input/mentions.h"
#include "lint/input/placeholders.h"

namespace scalegate::lint {
namespace {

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
  if (FindJudgedKind(group, kind.string()) || IsForKeda1(object)) return std::nullopt;
  for (const KindInfo& info : JudgedKinds()) {
    if (group == info.group() && NearestMatch(kind.string(), std::span(&info.name, 1))) {
      return Error{
          fmt::format("{} has no kind {}; did you mean {}?", group, Quote(kind.string()), Quote(info.name)),
          kind.position()};
    }
    if (group == info.group() && !std::ranges::all_of(kind.string(), IsAlphanumeric) &&
        !admission::HasPlaceholder(kind.string())) {
      return Error{
          fmt::format("{} is not a kind; retype it with only ASCII letters and digits", Quote(kind.string())),
          kind.position()};
    }
    if (kind.string() != info.name) continue;
    // Other projects have a Function and a ScalingPolicy.
    const bool is_ours = info.group() == Info(Kind::kFunction).group();
    const bool wrong_group = NearestMatch(group, std::array{info.group()}) ||
                             (!is_ours && (group.find('.') == std::string_view::npos ||
                                           group.find("keda.") != std::string_view::npos));
    if (wrong_group) {
      return Error{fmt::format("a {} has the apiVersion {}, not {}", info.name, info.api_version,
                               Quote(api_version.string())),
                   api_version.position()};
    }
  }
  return std::nullopt;
}

// Whether a document that lacks its apiVersion or its kind would otherwise be judged.
bool IsMeantToBeJudged(const Value& document) {
  const auto is_named = [&](const KindInfo& info) {
    return document["apiVersion"] == info.api_version ||
           (document["kind"] == info.name && info.group() != Info(Kind::kFunction).group());
  };
  return document["metadata"].is_object() && document["spec"].is_object() &&
         std::ranges::any_of(JudgedKinds(), is_named);
}

// A kind such as AllowList may have items of its own, but then it has a name too.
bool IsList(const Value& document) {
  const std::string_view kind = document["kind"].string();
  return kind == "List" ||
         (kind.ends_with("List") && document["items"].is_array() && document["metadata"]["name"].is_null());
}

bool IsOpenShiftTemplate(const Value& document) {
  const std::string_view group = GroupOf(document["apiVersion"].string());
  return document["kind"] == "Template" && (group.empty() || group == "template.openshift.io");
}

class Reader {
 public:
  Reader(const Source& source, Strictness strictness, const LoadOptions& options, Inputs& inputs,
         bool from_helm)
      : source_(source), strictness_(strictness), options_(options), inputs_(inputs), from_helm_(from_helm) {}

  void Read() {
    const size_t first = inputs_.manifests.size();
    if (MayBeTemplate() && strictness_ == Strictness::kSkipOtherDocuments && HasDirectives(source_.text())) {
      inputs_.unchecked.insert(source_.name());
      return;
    }
    bool is_broken = false;
    for (Result<Value>& document : ParseDocuments(source_)) {
      if (document) {
        AddDocument(std::move(*document));
      } else if (strictness_ == Strictness::kSkipParseErrors) {
        is_broken = true;
      } else if (MayBeTemplate() &&
                 IsTemplate(source_.text(), source_.Line(document.error().position.line))) {
        inputs_.unchecked.insert(source_.name());
      } else {
        Refuse(document.error());
      }
    }
    if (is_broken && MayBeTemplate() && DefinesScaler(source_.text()))
      inputs_.unchecked.insert(source_.name());
    for (std::string& note : ApplyIgnoreComments(source_, std::span(inputs_.manifests).subspan(first)))
      inputs_.notes.push_back(std::move(note));
  }

 private:
  bool named() const { return strictness_ == Strictness::kOnlyManifests; }
  bool MayBeTemplate() const { return options_.mode != LoadMode::kAsWritten && !named() && !from_helm_; }
  void Refuse(Error error) { inputs_.errors.push_back({&source_, std::move(error)}); }

  void AddDocument(Value document) {
    if (IsList(document)) return AddItems(document, "items");
    if (options_.mode != LoadMode::kAsWritten && IsOpenShiftTemplate(document))
      return AddItems(document, "objects");
    if (named() ? IsFuncYaml(document) : IsSurelyFuncYaml(document, source_))
      return AddObject(FunctionFromFuncYaml(std::move(document), source_), true);
    if (document["kind"].string().empty() || document["apiVersion"].string().empty())
      return AddOther(document);
    if (std::optional<Error> error = FindMistypedKind(document)) return Refuse(std::move(*error));
    AddObject(std::move(document), false);
  }

  void AddItems(Value& list, std::string_view key) {
    Value* items = list.FindMutable(key);
    if (items == nullptr || items->is_null()) return;
    if (!items->is_array() && strictness_ != Strictness::kSkipParseErrors)
      Refuse({fmt::format("{} must be a list", key), items->position()});
    const std::string_view kind = list["kind"].string();
    const std::string_view item_kind = kind.ends_with("List") ? kind.substr(0, kind.rfind("List")) : "";
    for (Value& item : items->mutable_items()) {
      // The API server leaves these out of the items of a typed list.
      if (!item_kind.empty() && item.is_object() && item["kind"].is_null()) {
        item.Set("apiVersion", list["apiVersion"]);
        item.Set("kind", item_kind);
      }
      if (!item.is_null()) AddDocument(std::move(item));
    }
  }

  void AddOther(const Value& document) {
    const std::optional<std::string> foreign = DescribeForeignFuncYaml(document, source_);
    if (!named() && !IsMeantToBeJudged(document)) {
      if (foreign) inputs_.notes.push_back(fmt::format("skipped {}: {}", source_.name(), *foreign));
      if (MayBeTemplate()) inputs_.other_documents.push_back({document, &source_});
      return;
    }
    const std::string cause =
        document.is_object()
            ? fmt::format("it has no {}", document["apiVersion"].string().empty() ? "apiVersion" : "kind")
            : fmt::format("it is {}, not a map", Describe(document.type()));
    Refuse({foreign.value_or("this is neither a manifest nor a func.yaml: " + cause), document.position()});
  }

  void AddObject(Value object, bool from_func_yaml) {
    Manifest manifest{.object = std::move(object),
                      .source = &source_,
                      .from_func_yaml = from_func_yaml,
                      .named = named(),
                      .rendered = from_helm_};
    if (notes_placeholders_) NotePlaceholders(manifest);
    ObjectKey& key = manifest.key = KeyOf(manifest.object);
    if (IsForKeda1(manifest.object)) key.group = Info(Kind::kScaledObject).group();
    if (IsClusterScoped(key)) {
      key.ns.clear();
    } else if (key.ns.empty()) {
      key.ns = options_.default_namespace;
    }
    inputs_.manifests.push_back(std::move(manifest));
  }

  const Source& source_;
  Strictness strictness_;
  const LoadOptions& options_;
  Inputs& inputs_;
  bool from_helm_;
  bool notes_placeholders_ = options_.mode != LoadMode::kAsWritten && MayHavePlaceholders(source_.text());
};

}  // namespace

void ReadObjects(const Source& source, Strictness strictness, const LoadOptions& options, Inputs& inputs,
                 bool from_helm) {
  Reader(source, strictness, options, inputs, from_helm).Read();
}

bool IsForKeda1(const Value& object) { return GroupOf(object["apiVersion"].string()) == "keda.k8s.io"; }

}  // namespace scalegate::lint
