#pragma once

#include <string>
#include <vector>

#include "lint/input/manifests.h"

// A repository holds several environments and alternatives. Only objects that are applied together, as one
// group, can conflict. A group borrows from the inputs.
namespace scalegate::lint {

struct Resource {
  const Manifest* manifest;  // As it is applied.
  ObjectKey key;             // With the namespace that the group gives it.
  // What a person would edit. It is `manifest` unless that was rendered, and null for a chart's output.
  const Manifest* written = nullptr;
  const Source* helm_template = nullptr;
  std::string rendered_with{};  // The name of the overlay or of the values. Empty if it was not rendered.
  bool excluded = false;        // It is a part of the cluster, but is not to be judged.
  bool may_be_patched = false;  // A patch that was not applied may change it.
};

// Only a release says all that a chart is installed with. Otherwise its name is made up, and more values may
// be given on the command line.
enum class ValuesFrom : uint8_t { kDefaults, kFiles, kRelease };

struct Group {
  enum class Type : uint8_t {
    kPlain,     // Every file that nothing lists, outside kustomizations.
    kUnlisted,  // One file that lies among kustomizations, none of which lists it.
    kOverlay,   // A kustomization, or a folder that Flux or Argo CD applies.
    kChart,     // A chart with one set of values.
  };

  Type type;
  std::string folder{};             // Canonical. That of the kustomization or the chart.
  const Manifest* owner = nullptr;  // The resource of Flux or Argo CD that deploys it, as it is written.
  std::vector<Resource> resources{};
  std::vector<const Patch*> patches{};  // The outermost first.
  std::vector<Document> values{};       // A chart's, later ones overriding earlier ones.
  ValuesFrom values_from = ValuesFrom::kRelease;
  bool may_be_renamed = false;  // Names, labels or annotations may differ from those that it shows.
};

}  // namespace scalegate::lint
