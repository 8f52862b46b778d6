#pragma once

#include <string>

#include "document/value.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {

// How a scaler is parsed on the release that it is read for.
struct ParserStyle {
  Value hand_written{};           // The scaler's `handWritten` block if that applies, and otherwise null.
  bool follows_releases = false;  // Its entry names a release, so it is known which parser it has.
};

// The entry of a parameter on `spec.release`: with the overrides of `was` and `handWritten` that apply, and
// what a hand-written parser implies. Notes in `view` on which releases it is the same. Throws as
// catalog_syntax.h.
Value ResolveParameter(const std::string& id, const Value& entry, const ParserStyle& style,
                       ReleaseView& view);

// The grammar that a type stands for in this parser.
const Grammar* ReadGrammar(std::string_view type, Position position, const ParserStyle& style,
                           ReleaseView& view);

// All of a resolved entry but its terms, which may name other parameters. `releases` know the key.
Parameter ReadParameter(const std::string& id, const Value& entry, ReleaseRange releases,
                        const ParserStyle& style, ReleaseView& view);

}  // namespace scalegate::triggers
