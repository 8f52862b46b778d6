#include "lint/output/masked_diff.h"

#include <algorithm>

#include "base/text.h"
#include "lint/input/encoding.h"
#include "lint/output/masker.h"

namespace scalegate::lint {
namespace {

// `bytes` must have the same lines as `text`.
report::DiffSide MaskSide(const std::string& text, std::string_view bytes,
                          const triggers::ScalerCatalog& catalog) {
  report::DiffSide side{bytes};
  const Source source("", text);
  Masker masker(catalog);
  uint32_t number = 0;
  for (const std::string_view line : Split(text, '\n')) {
    const std::string_view masked = masker.Line(source, ++number);
    if (masked != line) side.masks[number - 1] = masked;
  }
  return side;
}

}  // namespace

report::Diff MaskedDiff(const std::string& before, const std::string& after,
                        const triggers::ScalerCatalog& catalog) {
  return report::UnifiedDiff(MaskSide(before, before, catalog), MaskSide(after, after, catalog));
}

report::Diff MaskedDiff(const FixedText& text, const FixedFile& file,
                        const triggers::ScalerCatalog& catalog) {
  if (IsUtf16(file.before) || std::ranges::count(file.before, '\n') != std::ranges::count(text.before, '\n'))
    return MaskedDiff(text.before, text.after, catalog);
  return report::UnifiedDiff(MaskSide(text.before, file.before, catalog),
                             MaskSide(text.after, file.after, catalog));
}

}  // namespace scalegate::lint
