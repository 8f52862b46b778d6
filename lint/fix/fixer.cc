#include "lint/fix/fixer.h"

#include <set>
#include <span>

#include <fmt/core.h>

#include "lint/fix/object_text.h"
#include "lint/fix/overlay_guard.h"

namespace scalegate::lint {
namespace {

// A field may be moved, renamed and then quoted. Only edits that undo each other would need more.
constexpr int kMaxRounds = 10;

// Works in rounds, since one fix can bring another finding to light.
class Fixer {
 public:
  // Takes the result of checking the inputs with the fixes so far. True if they must be checked again.
  bool Advance(std::span<const CheckedObject> objects);

  const Fixes& fixes() const { return fixes_; }

 private:
  // A source's name, and which of its objects. Fixing may change an object's name and line, but not this.
  using ObjectId = std::pair<std::string, size_t>;

  bool Edit(std::span<const CheckedObject> objects, std::span<const ObjectId> ids);
  bool UndoHarm(std::span<const CheckedObject> objects, std::span<const ObjectId> ids);

  int round_ = 0;
  Fixes fixes_;
  std::map<ObjectId, bool> was_denied_;  // For each object that is edited, before it was.
  std::set<ObjectId> left_alone_;
};

bool Fixer::Advance(std::span<const CheckedObject> objects) {
  std::map<const Source*, size_t> counts;
  std::vector<ObjectId> ids;
  for (const CheckedObject& checked : objects)
    ids.emplace_back(checked.manifest->source->name(), counts[checked.manifest->source]++);
  return (++round_ <= kMaxRounds && Edit(objects, ids)) || UndoHarm(objects, ids);
}

bool Fixer::Edit(std::span<const CheckedObject> objects, std::span<const ObjectId> ids) {
  std::map<const Source*, std::vector<Splice>> splices;
  for (size_t index = 0; index < objects.size(); ++index) {
    std::optional<ObjectFix> fix =
        left_alone_.contains(ids[index]) ? std::nullopt : FixObject(objects[index]);
    if (!fix) continue;
    const Source& source = *objects[index].manifest->source;
    std::vector<Splice>& earlier = splices[&source];
    // An alias can repeat an object of a list.
    if (!earlier.empty() && fix->splice.begin < earlier.back().end) continue;
    earlier.push_back(std::move(fix->splice));
    was_denied_.emplace(ids[index], objects[index].denied());
    FixedText& file = fixes_.files[source.name()];
    if (file.edits == 0) file.before = source.text();
    file.edits += fix->edits;
  }
  for (const auto& [source, each] : splices)
    fixes_.files[source->name()].after = ApplySplices(source->text(), each);
  return !splices.empty();
}

// A key that KEDA ignored may, once it is spelt right, hold a value that breaks a scaler which works today.
bool Fixer::UndoHarm(std::span<const CheckedObject> objects, std::span<const ObjectId> ids) {
  const size_t known = left_alone_.size();
  for (size_t index = 0; index < objects.size(); ++index) {
    const auto edited = was_denied_.find(ids[index]);
    if (edited == was_denied_.end() || edited->second || !objects[index].denied()) continue;
    left_alone_.insert(ids[index]);
    fixes_.notes.push_back(
        fmt::format("did not fix {} in {}: it is allowed now, but would be denied after the fix",
                    objects[index].manifest->key.ToString(), ids[index].first));
  }
  if (left_alone_.size() == known) return false;
  round_ = 0;
  fixes_.files.clear();
  was_denied_.clear();
  return true;
}

}  // namespace

Fixes FixSources(const Inputs& inputs, const LoadOptions& load, const CheckOptions& check) {
  Fixer fixer;
  while (true) {
    EditedTexts edited;
    for (const auto& [name, text] : fixer.fixes().files) edited[name] = text.after;
    Inputs round = WithEditedTexts(inputs, edited, load);
    if (!fixer.Advance(CheckManifests(round, check))) break;
  }
  Fixes fixes = fixer.fixes();
  KeepOverlaysIntact(inputs, check.render.enabled, fixes);
  return fixes;
}

}  // namespace scalegate::lint
