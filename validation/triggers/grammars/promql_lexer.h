#pragma once

#include <cstdint>
#include <string_view>

namespace scalegate::triggers {

struct PromqlToken {
  enum class Type : uint8_t { kEnd, kWord, kString, kOpenString, kMatch, kSymbol };
  Type type;
  std::string_view text;
};

// Splits PromQL, MetricsQL or LogQL into tokens, which point into the text. It skips `#` comments.
class PromqlLexer {
 public:
  explicit PromqlLexer(std::string_view text) : rest_(text) {}

  PromqlToken Next();

 private:
  PromqlToken String(char quote);
  PromqlToken Take(PromqlToken::Type type, size_t length);

  std::string_view rest_;
};

}  // namespace scalegate::triggers
