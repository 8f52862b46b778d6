#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/flaw.h"
#include "resources/keda_release.h"

namespace scalegate::scaling {

struct FormulaNames {
  std::vector<std::string_view> triggers{};
  std::vector<std::string_view> resource_triggers{};  // Of type cpu or memory, which a formula cannot use.
};

// The first reason why KEDA is sure to get no number from a formula, which is in expr-lang. It follows the
// whole syntax of expr 1.17, and the types that the text itself shows. Where it cannot tell, it finds no
// flaw.
std::optional<Flaw> DiagnoseFormula(std::string_view text, const FormulaNames& names, ReleaseView& release);

}  // namespace scalegate::scaling
