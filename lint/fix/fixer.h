#pragma once

#include <map>
#include <string>
#include <vector>

#include "lint/check/checker.h"

namespace scalegate::lint {

// A file's text before and after fixing, as a Source holds it.
struct FixedText {
  std::string before;
  std::string after;
  int64_t edits = 0;
};

struct Fixes {
  std::map<std::string, FixedText> files;  // By the name of the source.
  std::vector<std::string> notes;          // About objects that were left alone.
};

// Fixes the sources in memory. `inputs` must have been loaded with `load`.
Fixes FixSources(const Inputs& inputs, const LoadOptions& load, const CheckOptions& check);

}  // namespace scalegate::lint
