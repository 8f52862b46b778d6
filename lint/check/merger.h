#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "lint/check/checked_object.h"

namespace scalegate::lint {

// Gathers the findings of every group under the object that they were written in, so that a fault which
// several overlays or sets of values share is reported once. It borrows the inputs and the groups.
class Merger {
 public:
  explicit Merger(Inputs& inputs) : inputs_(inputs), written_(inputs.manifests.size()) {}

  void Add(const Group& group, const Resource& resource, CheckedObject checked);

  // Those of manifests in the inputs' order, and then those of charts.
  std::vector<CheckedObject> Finish() &&;

 private:
  struct Merged {
    CheckedObject checked{};
    std::vector<const Patch*> patches{};  // Those of any group that may change it.
  };
  struct Shown {
    Merged* object;
    size_t index;
    bool with_default_values;
  };
  // Its place, its value's place, its rule, policy and field, and how many like it the same object had
  // before.
  using Fault = std::tuple<const Source*, uint32_t, uint32_t, const Source*, uint32_t, const Rule*,
                           std::string, std::string, size_t>;

  Merged& ObjectFor(const Resource& resource);
  void AddFinding(const Group& group, const Fault& fault, Finding finding, Origin origin, Merged& into);

  Inputs& inputs_;
  std::vector<Merged> written_;
  std::list<Merged> generated_;
  std::map<std::tuple<const Source*, std::string_view, std::string_view>, Merged*> generated_by_name_;
  std::map<Fault, Shown> faults_;
};

}  // namespace scalegate::lint
