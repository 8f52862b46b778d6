#pragma once

#include <iosfwd>
#include <list>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "lint/input/folders.h"
#include "lint/input/kustomize.h"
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

// Owns the sources that its manifests and errors point to, so it can be moved but not copied.
struct Inputs {
  Inputs() = default;
  Inputs(Inputs&&) = default;
  Inputs& operator=(Inputs&&) = default;

  void Append(Inputs other);

  std::list<Source> sources;
  std::map<const Source*, std::string> paths;  // The canonical path of each source that is a file's text.
  std::vector<Manifest> manifests;             // In the order given, with lists unpacked.
  Kustomizations kustomizations;               // Only for Purpose::kCheck.
  std::vector<InputError> errors;              // Any of these makes the exit status kBadInput.
  std::vector<std::string> warnings;           // Any of these fails `--fail-on warn`.
  std::vector<std::string> notes;  // What was passed over or replaced, where the user may not expect it.
};

enum class Purpose : uint8_t {
  // Every manifest is wanted, as it is written.
  kProcess,
  // Only what bears on a verdict is wanted, as it will be applied: kustomizations are followed, OpenShift
  // Templates are unpacked and placeholders are noted.
  kCheck,
};

struct LoadOptions {
  Purpose purpose = Purpose::kProcess;
  std::string default_namespace = "default";
  bool skip_other_files = false;  // Treat a named file as one found in a folder.
  std::string stdin_name = "<stdin>";
  Excludes excludes{};                          // They do not apply to a named file.
  std::vector<std::string> supporting_paths{};  // Read after the others, such as the platform's policies.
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
