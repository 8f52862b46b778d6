#pragma once

#include <iosfwd>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lint/input/documents.h"
#include "lint/input/folders.h"
#include "lint/input/repository.h"
#include "lint/input/source.h"
#include "resources/finding.h"
#include "resources/kinds.h"

namespace scalegate::lint {

// One Kubernetes object. A func.yaml has become a Function whose values keep their places in the file.
struct Manifest {
  Value object;
  ObjectKey key{};  // A namespaced object that names no namespace has the default one here.
  const Source* source = nullptr;
  bool from_func_yaml = false;
  bool supporting = false;  // It comes from LoadOptions::supporting_paths, so it is not to be printed.
  bool named = false;       // The user named its file, or piped it in.
  bool rendered = false;    // Its source has the name of a Helm template, but the text of its output.
  std::vector<FieldPath> placeholders{};  // Fields whose value is not known.
  std::vector<FieldPath> filled{};        // Fields where a placeholder's default stands in.
  std::vector<const Rule*> ignored{};     // By a comment in its document.
};

// A file, or one document of it, that could not be read.
struct InputError {
  const Source* source;
  Error error;

  // `file:line:column: cause`.
  std::string ToString() const;
};

enum class LoadMode : uint8_t {
  // Every manifest is wanted, as it is written.
  kAsWritten,
  // Only what bears on a verdict is wanted, as it will be applied: kustomizations are followed, OpenShift
  // Templates are unpacked and placeholders are noted.
  kAsApplied,
  // The same, but every manifest is wanted, and so every overlay and chart.
  kAllAsApplied,
};

struct LoadOptions {
  LoadMode mode = LoadMode::kAsWritten;
  std::string default_namespace = "default";
  bool skip_other_files = false;  // Treat a named file as one found in a folder.
  std::string stdin_name = "<stdin>";
  Excludes excludes{};                          // They do not apply to a named file.
  std::vector<std::string> supporting_paths{};  // Read after the others, such as the platform's policies.
};

// Owns the sources that its manifests and errors point to, so it can be moved but not copied.
struct Inputs {
  Inputs() = default;
  Inputs(Inputs&&) = default;
  Inputs& operator=(Inputs&&) = default;

  void Append(Inputs other);
  // The canonical path of a source that is a file's text. Empty for any other.
  const std::string& PathOf(const Source* source) const;

  LoadOptions options;
  std::shared_ptr<const Repository> repository = std::make_shared<Repository>();  // Empty for kAsWritten.
  std::list<Source> sources;
  std::map<const Source*, std::string> paths;
  std::map<std::string, const Source*> edited;  // By path, the sources that differ from their files.
  std::vector<Manifest> manifests;              // In the order given, with lists unpacked.
  std::list<Inputs> derived;                    // They own what was rendered, or made from a chart's values.
  std::list<Kustomization> derived_kustomizations;  // Those that Flux and Argo CD put around a folder.
  std::vector<Document> other_documents;            // Those of the files read that are no manifests.
  std::vector<InputError> errors;                   // Any of these makes the exit status kBadInput.
  std::vector<std::string> warnings;                // Any of these fails `--fail-on warn`.
  std::vector<std::string> notes;   // What was passed over or replaced, where the user may not expect it.
  std::set<std::string> unchecked;  // The names of files that hold a scaler in a form that cannot be judged.
  std::string rendered;             // Such as "2 overlays and 1 chart". Empty if nothing was.
};

// Reads files, folders (their .yaml, .yml and .json files, at any depth) and `-`, which is `standard_input`.
// What is broken goes to `errors`, and the rest is still read.
Inputs LoadManifests(std::span<const std::string> paths, const LoadOptions& options,
                     std::istream& standard_input);

// By the name of a source, the text to use in its place.
using EditedTexts = std::map<std::string, std::string>;

// The manifests that `inputs` would have with those texts. It reads no file.
Inputs WithEditedTexts(const Inputs& inputs, const EditedTexts& edited, const LoadOptions& options);

}  // namespace scalegate::lint
