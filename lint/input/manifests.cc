#include "lint/input/manifests.h"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "lint/input/helm.h"
#include "lint/input/mentions.h"
#include "lint/input/objects.h"
#include "lint/input/parallel.h"
#include "resources/subject.h"

namespace scalegate::lint {
namespace {

// A file to read, or a part of standard input.
struct Entry {
  FoundFile file;
  bool named = false;
  bool supporting = false;
  bool rendered = false;
  std::optional<Result<std::string>> text{};          // Only if it is not to be read from the file.
  std::set<std::string, std::less<>> unread_kinds{};  // What it mentions, if it was passed over.
  Inputs read{};
};

// Whether any line is more than a comment or a document marker.
bool HasContent(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (!Trim(line).empty() && !Trim(line).starts_with('#') && Trim(line) != "---") return true;
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return false;
}

void NoteBadBytes(std::string_view name, uint32_t line, std::vector<std::string>& notes) {
  if (line == 0) return;
  notes.push_back(fmt::format(
      "{}:{}: a character is not UTF-8 and is read as U+FFFD, as kubectl reads it; save the file as UTF-8",
      name, line));
}

// Such as one in an Ansible task or a ConfigMap. A patch in a kustomization or a Flux resource is rendered.
bool HidesScaler(const Source& source, const Inputs& read) {
  const auto accounts_for_it = [](const Manifest& manifest) {
    return FindJudgedKind(manifest.key.group, manifest.key.kind) || manifest.key.kind == "Kustomization" ||
           manifest.key.kind == "CustomResourceDefinition";
  };
  return read.errors.empty() && std::ranges::none_of(read.manifests, accounts_for_it) &&
         !IsKustomizationFile(source.name()) && DefinesScaler(source.text());
}

class Loader {
 public:
  explicit Loader(const LoadOptions& options) : options_(options) {}

  void AddStream(std::istream& stream) {
    uint32_t bad_line = 0;
    const Result<std::string> text = ReadText(stream, &bad_line);
    NoteBadBytes(options_.stdin_name, bad_line, inputs_.notes);
    if (!text) return Refuse(options_.stdin_name, text.error());
    if (!HasContent(*text))
      inputs_.warnings.emplace_back("standard input is empty; did the command before the pipe fail?");
    for (const auto& [template_file, part] : SplitHelmOutput(*text)) {
      entries_.push_back(
          {.file = {template_file.empty() ? options_.stdin_name : std::string(template_file), ""},
           .named = !options_.skip_other_files,
           .rendered = !template_file.empty(),
           .text = std::string(part)});
    }
  }

  void AddPath(const std::string& path, bool supporting) {
    if (!IsFolder(path)) {
      const FoundFile file{path, CanonicalPath(path)};
      const bool named = supporting || !options_.skip_other_files;
      if (named || !options_.excludes.Match(file.path)) AddFile(file, named, supporting);
      return;
    }
    const FolderContents contents = ListFolder(path, supporting ? Excludes() : options_.excludes);
    for (const auto& [folder, error] : contents.unreadable) Refuse(folder, error);
    for (const FoundFile& file : contents.files) AddFile(file, false, supporting);
    if (!supporting) AddToRepository(path, contents);
    if (contents.files.empty() && contents.other_formats.empty() && contents.unreadable.empty() &&
        !contents.has_excluded)
      Refuse(path, {"this folder holds no .yaml, .yml or .json file"});
  }

  Inputs Finish() && {
    ReadKustomizations();
    const std::set<std::string> patches = FindPatchFiles();
    ParallelFor(entries_.size(), [&](size_t index) {
      Entry& entry = entries_[index];
      if (entry.named || !patches.contains(entry.file.path)) Read(entry, false);
    });
    ReadReferencedKinds();

    for (Entry& entry : entries_) inputs_.Append(std::move(entry.read));
    inputs_.options = options_;
    if (options_.mode != LoadMode::kAsWritten) {
      inputs_.repository = std::make_shared<Repository>(std::move(repository_));
    } else if (!patches.empty()) {
      inputs_.notes.emplace_back(
          "kustomize's patches are left out; pipe in the output of `kubectl kustomize`");
    }
    return std::move(inputs_);
  }

 private:
  void AddFile(const FoundFile& file, bool named, bool supporting) {
    if (!file.path.empty() && !seen_.insert(file.path).second) return;
    entries_.push_back({.file = file, .named = named, .supporting = supporting});
  }

  void Refuse(const std::string& name, const Error& error) {
    entries_.push_back({.file = {name, ""}, .named = true, .text = Result<std::string>(error)});
  }

  void AddToRepository(const std::string& folder, const FolderContents& contents) {
    repository_.folders.push_back(CanonicalPath(folder));
    for (const auto& [name, path] : contents.files) repository_.files.emplace(path, name);
    for (const auto& [name, path] : contents.helm_templates) repository_.helm_templates.emplace(path, name);
    NoteScalersIn(contents.other_formats);
    if (options_.mode == LoadMode::kAsWritten) NoteScalersIn(contents.helm_templates);
  }

  void NoteScalersIn(std::span<const FoundFile> files) {
    for (const FoundFile& file : files) {
      const Result<std::string> text = ReadTextFile(file.path);
      if (text && DefinesScaler(*text)) inputs_.unchecked.insert(file.name);
    }
  }

  // Those among the files are followed. Those above them only say how the files given are used.
  void ReadKustomizations() {
    std::vector<std::string> folders;
    for (const Entry& entry : entries_) {
      if (options_.mode != LoadMode::kAsWritten && IsKustomizationFile(entry.file.path))
        folders.push_back(ParentPath(entry.file.path));
    }
    for (size_t index = 0; index < folders.size(); ++index) {
      if (ReadKustomizationOnce(folders[index])) Follow(folders[index], folders);
    }
    for (const Entry& entry : entries_) {
      if (entry.named || entry.file.path.empty()) continue;
      std::string folder = ParentPath(entry.file.path);
      while (ReadKustomizationOnce(folder)) folder = ParentPath(folder);
    }
  }

  // False if the folder was read before.
  bool ReadKustomizationOnce(const std::string& folder) {
    if (!folders_read_.insert(folder).second) return false;
    if (std::optional<Kustomization> read = ReadKustomization(folder))
      repository_.kustomizations.emplace(folder, *std::move(read));
    return true;
  }

  // Adds the kustomization's files to the entries, and its folders to `folders`.
  void Follow(const std::string& folder, std::vector<std::string>& folders) {
    const auto found = repository_.kustomizations.find(folder);
    if (found == repository_.kustomizations.end()) return;
    Kustomization& kustomization = found->second;
    kustomization.is_given = true;
    for (const auto* paths :
         {&kustomization.resources, &kustomization.components, &kustomization.plugin_folders}) {
      for (const std::string& path : *paths) {
        if (IsFolder(path)) {
          folders.push_back(path);
        } else if (!seen_.contains(path) && !options_.excludes.Match(path)) {
          AddFile({DisplayName(path), path}, false, false);
        }
      }
    }
  }

  // A patch has only the fields that it changes, so judged as a manifest it would be denied.
  std::set<std::string> FindPatchFiles() const {
    std::set<std::string> patches;
    for (const auto& [folder, each] : repository_.kustomizations)
      patches.insert(each.patch_files.begin(), each.patch_files.end());
    for (const auto& [folder, each] : repository_.kustomizations) {
      for (const std::string& resource : each.resources) patches.erase(resource);
    }
    return patches;
  }

  void Read(Entry& entry, bool is_referenced) const {
    Inputs& read = entry.read;
    if (entry.file.path.empty() && !entry.named && !entry.text)
      return read.notes.push_back(
          fmt::format("skipped {}: it is a link to a file that is not there", entry.file.name));
    uint32_t bad_line = 0;
    Result<std::string> text = entry.text ? *std::move(entry.text) : ReadTextFile(entry.file.name, &bad_line);
    if (!text) return read.errors.push_back({&read.sources.emplace_back(entry.file.name, ""), text.error()});
    // As `helm template > file` leaves it when it fails.
    if (entry.named && !entry.text && !HasContent(*text))
      read.warnings.push_back(entry.file.name + " is empty");
    Strictness strictness = Strictness::kOnlyManifests;
    if (!entry.named) {
      Mentions mentions = ScanMentions(entry.file.name, *text);
      const bool wanted =
          mentions.judged_kind || (options_.mode != LoadMode::kAsApplied && mentions.any_manifest);
      const bool shows_use =
          options_.mode != LoadMode::kAsWritten &&
          (mentions.gitops || mentions.helm_values || FileName(entry.file.path) == "Chart.yaml");
      if (!wanted && !mentions.cached_kind && !mentions.near_miss && !shows_use && !is_referenced &&
          !entry.text) {
        entry.unread_kinds = std::move(mentions.kinds);
        return;
      }
      strictness = wanted ? Strictness::kSkipOtherDocuments : Strictness::kSkipParseErrors;
    }
    if (strictness != Strictness::kSkipParseErrors) NoteBadBytes(entry.file.name, bad_line, read.notes);
    const Source& source = read.sources.emplace_back(entry.file.name, *std::move(text));
    if (!entry.file.path.empty()) read.paths.emplace(&source, entry.file.path);
    ReadObjects(source, strictness, options_, read, entry.rendered);
    for (Manifest& manifest : read.manifests) manifest.supporting = entry.supporting;
    // Files of values alone are judged later, with their chart or without it.
    const bool may_hide =
        strictness == Strictness::kSkipOtherDocuments || (!entry.named && !read.manifests.empty());
    if (may_hide && HidesScaler(source, read)) read.unchecked.insert(source.name());
  }

  // A scaler may target any kind, so files that mention that kind, or hold its CRD, matter after all. So do
  // Secrets, once an authentication names one.
  void ReadReferencedKinds() {
    if (std::ranges::all_of(entries_, [](const Entry& entry) { return entry.unread_kinds.empty(); })) return;
    std::set<std::string> targets;
    for (const Entry& entry : entries_) {
      for (const Manifest& manifest : entry.read.manifests) {
        const std::optional<Kind> kind = FindJudgedKind(manifest.key.group, manifest.key.kind);
        if (!kind) continue;
        const Subject subject(*kind, manifest.key.ns, manifest.object);
        if (subject.target()) targets.insert(subject.target()->key.kind);
        if (kind == Kind::kTriggerAuthentication) targets.insert("Secret");
      }
    }
    ParallelFor(entries_.size(), [&](size_t index) {
      const auto is_target = [&](const std::string& kind) { return targets.contains(kind); };
      if (std::ranges::any_of(entries_[index].unread_kinds, is_target)) Read(entries_[index], true);
    });
  }

  const LoadOptions& options_;
  std::vector<Entry> entries_;

  std::set<std::string> seen_;
  std::set<std::string> folders_read_;
  Repository repository_;
  Inputs inputs_;
};

}  // namespace

std::string InputError::ToString() const {
  return fmt::format("{}: {}", FormatPlace(source->name(), error.position), error.message);
}

void Inputs::Append(Inputs other) {
  sources.splice(sources.end(), other.sources);
  paths.merge(other.paths);
  std::ranges::move(other.manifests, std::back_inserter(manifests));
  unchecked.merge(other.unchecked);
  std::ranges::move(other.other_documents, std::back_inserter(other_documents));
  std::ranges::move(other.errors, std::back_inserter(errors));
  std::ranges::move(other.warnings, std::back_inserter(warnings));
  std::ranges::move(other.notes, std::back_inserter(notes));
}

const std::string& Inputs::PathOf(const Source* source) const {
  static const auto* const none = new std::string();
  const auto found = paths.find(source);
  return found == paths.end() ? *none : found->second;
}

Inputs LoadManifests(std::span<const std::string> paths, const LoadOptions& options,
                     std::istream& standard_input) {
  Loader loader(options);
  for (const std::string& path : paths)
    path == "-" ? loader.AddStream(standard_input) : loader.AddPath(path, false);
  for (const std::string& path : options.supporting_paths) loader.AddPath(path, true);
  return std::move(loader).Finish();
}

Inputs WithEditedTexts(const Inputs& inputs, const EditedTexts& edited, const LoadOptions& options) {
  Inputs result;
  result.options = options;
  result.repository = inputs.repository;
  const Source* previous = nullptr;
  for (const Manifest& old : inputs.manifests) {
    if (std::exchange(previous, old.source) == old.source) continue;
    const auto text = old.rendered ? edited.end() : edited.find(old.source->name());
    Inputs read;
    const Source& source = read.sources.emplace_back(
        old.source->name(), text != edited.end() ? text->second : old.source->text());
    if (const std::string& path = inputs.PathOf(old.source); !path.empty()) {
      read.paths.emplace(&source, path);
      if (text != edited.end()) result.edited.emplace(path, &source);
    }
    ReadObjects(source, old.named ? Strictness::kOnlyManifests : Strictness::kSkipOtherDocuments, options,
                read, old.rendered);
    for (Manifest& manifest : read.manifests) manifest.supporting = old.supporting;
    result.Append(std::move(read));
  }
  return result;
}

}  // namespace scalegate::lint
