#include "validation/triggers/grammars/label_selector.h"

#include <algorithm>

#include "base/names.h"
#include "base/text.h"

namespace scalegate::triggers {
namespace {

class SelectorReader {
 public:
  explicit SelectorReader(std::string_view text) : rest_(text) {}

  bool ReadAll() {
    do {
      if (!ReadRequirement()) return false;
    } while (Take(","));
    return AtEnd();
  }

 private:
  bool ReadRequirement() {
    const bool negated = Take("!");
    if (!IsQualifiedName(TakeWord())) return false;
    if (negated || AtEnd() || rest_.starts_with(',')) return true;
    if (Take("==") || Take("!=") || Take("=")) return IsLabelValue(TakeWord());
    if (Take("<") || Take(">")) {
      const std::string_view bound = TakeWord();
      return IsLabelValue(bound) && ParseInteger(bound);
    }
    const std::string_view operation = TakeWord();
    if ((operation != "in" && operation != "notin") || !Take("(")) return false;
    do {
      if (!IsLabelValue(TakeWord())) return false;
    } while (Take(","));
    return Take(")");
  }

  bool AtEnd() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    return rest_.empty();
  }

  bool Take(std::string_view symbol) {
    if (AtEnd() || !rest_.starts_with(symbol)) return false;
    rest_.remove_prefix(symbol.size());
    return true;
  }

  std::string_view TakeWord() {
    if (AtEnd()) return "";
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\r\n=!(),<>"));
    rest_.remove_prefix(word.size());
    return word;
  }

  std::string_view rest_;
};

}  // namespace

bool IsLabelSelector(std::string_view text) { return SelectorReader(text).ReadAll(); }

}  // namespace scalegate::triggers
