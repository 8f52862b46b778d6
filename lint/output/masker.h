#pragma once

#include <string>
#include <string_view>

#include "lint/input/source.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::lint {

// Gives source lines with stars for every value that is not known to be harmless, since output ends up in CI
// logs. A value is shown under a field that a judged kind has, and in a trigger's metadata if the catalog
// allows. A document that does not parse keeps only its keys and punctuation.
class Masker {
 public:
  // It borrows the catalog.
  explicit Masker(const triggers::ScalerCatalog& catalog) : catalog_(catalog) {}

  // As long in bytes as the source's line, and valid until the next call. The source must outlive the masker.
  std::string_view Line(const Source& source, uint32_t line);

 private:
  const triggers::ScalerCatalog& catalog_;
  std::string_view document_;  // The last one that was asked about.
  std::string masked_;
};

}  // namespace scalegate::lint
