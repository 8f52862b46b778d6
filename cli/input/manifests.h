#pragma once

#include <deque>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/input/source.h"
#include "document/value.h"
#include "resources/kinds.h"

namespace scalegate::cli {

// One Kubernetes object. A func.yaml has become a Function whose values keep their places in the file.
struct Manifest {
  Value object;
  ObjectKey key{};                 // A namespaced object that names no namespace has the default one here.
  const Source* source = nullptr;  // Null for an object that was read from a cluster.
  bool from_func_yaml = false;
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

  std::deque<Source> sources;
  std::vector<Manifest> manifests;  // In the order given, with lists unpacked.
  std::vector<InputError> errors;   // Any of these makes the exit status kBadInput.
  std::vector<std::string> notes;   // What was passed over or replaced, where the user may not expect it.
};

// What to do with a document that is no manifest, such as Helm values. In a folder it is always skipped.
enum class OtherDocuments { kRefuse, kSkip };

// Reads files, folders (their .yaml, .yml and .json files, at any depth) and `-`, which is `standard_input`.
// What is broken goes to `errors`, and the rest is still read.
Inputs LoadManifests(std::span<const std::string> paths, std::string_view default_namespace,
                     std::istream& standard_input, OtherDocuments others = OtherDocuments::kRefuse);

}  // namespace scalegate::cli
