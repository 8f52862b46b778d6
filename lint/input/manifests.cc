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
      entries_.push_back({.file = {template_file.empty() ? options_.stdin_name : template_file, ""},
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
    NoteHelmTemplates(contents.helm_templates);
    if (contents.files.empty() && contents.unreadable.empty() && !contents.has_excluded)
      Refuse(path, {"this folder holds no .yaml, .yml or .json file"});
  }

  Inputs Finish() && {
    ReadKustomizations();
    const std::set<std::string> patches = FindPatchFiles();
    ParallelFor(entries_.size(), [&](size_t index) {
      Entry& entry = entries_[index];
      if (entry.named || !patches.contains(entry.file.path)) Read(entry, false);
    });
    ReadCustomTargets();

    for (Entry& entry : entries_) inputs_.Append(std::move(entry.read));
    if (options_.purpose != Purpose::kCheck) {
      inputs_.kustomizations.clear();
      if (!patches.empty())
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

  void NoteHelmTemplates(std::span<const FoundFile> templates) {
    std::vector<std::string_view> names;
    for (const FoundFile& file : templates) {
      const Result<std::string> text = ReadTextFile(file.name);
      if (text && ScanMentions(file.name, *text).judged_kind) names.push_back(file.name);
    }
    if (names.empty()) return;
    inputs_.notes.push_back(
        fmt::format("skipped {}{}: check the output of `helm template`", names.front(),
                    names.size() > 1 ? " and " + Count(std::ssize(names) - 1, "more template") : ""));
  }

  // Those among the files are followed. Those above them only say how the files given are used.
  void ReadKustomizations() {
    const size_t given = entries_.size();
    for (size_t index = 0; index < given && options_.purpose == Purpose::kCheck; ++index) {
      const std::string path = entries_[index].file.path;
      if (IsKustomizationFile(path)) Follow(ParentPath(path));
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
    std::optional<Result<Kustomization>> read = ReadKustomization(folder);
    if (read && *read) inputs_.kustomizations.emplace(folder, *std::move(*read));
    if (read && !*read) inputs_.notes.push_back("did not follow " + read->error().message);
    return true;
  }

  void Follow(const std::string& folder) {
    if (!ReadKustomizationOnce(folder) || !inputs_.kustomizations.contains(folder)) return;
    const Kustomization& kustomization = inputs_.kustomizations.at(folder);
    for (const std::vector<std::string>* paths : {&kustomization.resources, &kustomization.components}) {
      for (const std::string& path : *paths) {
        if (seen_.contains(path) || options_.excludes.Match(path)) continue;
        IsFolder(path) ? Follow(path) : AddFile({DisplayName(path), path}, false, false);
      }
    }
  }

  // A patch has only the fields that it changes, so judged as a manifest it would be denied.
  std::set<std::string> FindPatchFiles() const {
    std::set<std::string> patches;
    for (const auto& [folder, each] : inputs_.kustomizations)
      patches.insert(each.patch_files.begin(), each.patch_files.end());
    for (const auto& [folder, each] : inputs_.kustomizations) {
      for (const std::string& resource : each.resources) patches.erase(resource);
    }
    return patches;
  }

  void Read(Entry& entry, bool has_target) const {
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
    Expectation expectation = Expectation::kOnlyManifests;
    if (!entry.named) {
      Mentions mentions = ScanMentions(entry.file.name, *text);
      const bool wanted =
          mentions.judged_kind || (options_.purpose == Purpose::kProcess && mentions.any_manifest);
      if (!wanted && !mentions.cached_kind && !mentions.near_miss && !has_target && !entry.text) {
        entry.unread_kinds = std::move(mentions.kinds);
        return;
      }
      expectation = wanted ? Expectation::kManifests : Expectation::kNothing;
    }
    if (expectation != Expectation::kNothing) NoteBadBytes(entry.file.name, bad_line, read.notes);
    const Source& source = read.sources.emplace_back(entry.file.name, *std::move(text));
    if (!entry.file.path.empty()) read.paths.emplace(&source, entry.file.path);
    ReadObjects(source, expectation, options_, read);
    for (Manifest& manifest : read.manifests) {
      manifest.supporting = entry.supporting;
      manifest.rendered = entry.rendered;
    }
  }

  // A scaler may target any kind, so files that mention that kind, or hold its CRD, matter after all.
  void ReadCustomTargets() {
    std::set<std::string> targets;
    for (const Entry& entry : entries_) {
      for (const Manifest& manifest : entry.read.manifests) {
        const std::optional<Kind> kind = FindJudgedKind(manifest.key.group, manifest.key.kind);
        if (!kind) continue;
        const Subject subject(*kind, manifest.key.ns, manifest.object);
        if (subject.target()) targets.insert(subject.target()->key.kind);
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
  std::ranges::move(other.errors, std::back_inserter(errors));
  std::ranges::move(other.warnings, std::back_inserter(warnings));
  std::ranges::move(other.notes, std::back_inserter(notes));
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
  result.kustomizations = inputs.kustomizations;
  const Source* previous = nullptr;
  for (const Manifest& old : inputs.manifests) {
    if (std::exchange(previous, old.source) == old.source) continue;
    const auto text = old.rendered ? edited.end() : edited.find(old.source->name());
    Inputs read;
    const Source& source = read.sources.emplace_back(
        old.source->name(), text != edited.end() ? text->second : old.source->text());
    if (const auto path = inputs.paths.find(old.source); path != inputs.paths.end())
      read.paths.emplace(&source, path->second);
    ReadObjects(source, old.named ? Expectation::kOnlyManifests : Expectation::kManifests, options, read);
    for (Manifest& manifest : read.manifests) {
      manifest.supporting = old.supporting;
      manifest.rendered = old.rendered;
    }
    result.Append(std::move(read));
  }
  return result;
}

}  // namespace scalegate::lint
