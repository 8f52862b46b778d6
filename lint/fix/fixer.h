#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "lint/check/checked_object.h"

namespace scalegate::lint {

// A file's text before and after fixing, as a Source holds it.
struct FixedText {
  std::string before;
  std::string after;
  int64_t edits = 0;
};

// Fixes texts in memory, in rounds, since one fix can bring another finding to light.
class Fixer {
 public:
  // Takes the result of checking the inputs with `files()` in place. True if they must be checked again.
  bool Advance(std::span<const CheckedObject> objects);

  // By the name of the source.
  const std::map<std::string, FixedText>& files() const { return files_; }
  // About objects that were left alone.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  // A source's name, and which of its objects. Fixing may change an object's name and line, but not this.
  using ObjectId = std::pair<std::string, size_t>;

  bool Edit(std::span<const CheckedObject> objects, std::span<const ObjectId> ids);
  bool UndoHarm(std::span<const CheckedObject> objects, std::span<const ObjectId> ids);

  int round_ = 0;
  std::map<std::string, FixedText> files_;
  std::map<ObjectId, bool> was_denied_;  // For each object that is edited, before it was.
  std::set<ObjectId> left_alone_;
  std::vector<std::string> notes_;
};

}  // namespace scalegate::lint
