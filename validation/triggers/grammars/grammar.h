#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/flaw.h"

namespace scalegate::triggers {

// A `type` of the catalog: which texts it admits, and what to say about the others.
struct Grammar {
  std::string_view name;
  std::string_view noun{};  // "a whole number"
  std::string_view fix{};

  // At most one of these three is set. With none, any text passes.
  std::optional<double> (*number)(std::string_view) = nullptr;  // For values that conditions compare.
  bool (*accepts)(std::string_view) = nullptr;
  std::optional<Flaw> (*diagnose)(std::string_view) = nullptr;  // For those that can say more than `noun`.

  std::string_view hand_written{};  // The type that hand-written parsers have in its place, if it differs.

  std::optional<Flaw> Inspect(std::string_view text) const;
  const Grammar& HandWritten() const;
  // The same value in a spelling that passes, for a text that a parser of another release takes.
  std::optional<std::string> Respell(std::string_view text) const;
};

// Whether the text has something like ${NAME} or {{ name }}, which a later tool may still replace.
bool HasPlaceholder(std::string_view text);

// Null for an unknown name.
const Grammar* FindGrammar(std::string_view name);
std::span<const std::string_view> GrammarNames();

// The grammars that belong to one scaler or vendor. FindGrammar knows them too.
std::span<const Grammar> ScalerGrammars();

}  // namespace scalegate::triggers
