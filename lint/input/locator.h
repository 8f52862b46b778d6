#pragma once

#include <map>
#include <string>
#include <vector>

#include "resources/finding.h"

namespace scalegate::lint {

// Finds where a field is written, or else the nearest field around it that is. It borrows the documents.
class Locator {
 public:
  Position Locate(const Value& root, const FieldPath& field, Part part);

 private:
  const Member* Find(const Value& map, const std::string& key);

  // Each map is sorted once, since it may have as many findings as keys.
  std::map<const Value*, std::vector<const Member*>> sorted_;
};

}  // namespace scalegate::lint
