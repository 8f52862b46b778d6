#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scalegate::lint {

// Replaces the bytes from `begin` up to `end`.
struct Splice {
  size_t begin;
  size_t end;
  std::string text;
};

// The splices must be in order, and must not overlap.
inline std::string ApplySplices(std::string_view text, std::span<const Splice> splices) {
  std::string out;
  size_t copied = 0;
  for (const Splice& splice : splices) {
    out.append(text.substr(copied, splice.begin - copied)).append(splice.text);
    copied = splice.end;
  }
  return out.append(text.substr(copied));
}

}  // namespace scalegate::lint
