#pragma once

#include "lint/fix/files.h"
#include "report/diff.h"
#include "validation/triggers/catalog/catalog.h"

// Diffs that show no credential.
namespace scalegate::lint {

report::Diff MaskedDiff(const std::string& before, const std::string& after,
                        const triggers::ScalerCatalog& catalog);

// Of the file's own bytes where its encoding and line ends allow, so that `patch` takes it.
report::Diff MaskedDiff(const FixedText& text, const FixedFile& file, const triggers::ScalerCatalog& catalog);

}  // namespace scalegate::lint
