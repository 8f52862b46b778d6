#pragma once

#include <string>
#include <string_view>
#include <vector>

// Plain text for a terminal. Every line that is returned ends in LF.
namespace scalegate::report {

inline constexpr size_t kWidth = 100;

// One paragraph, broken at spaces. It starts at column `indent`, where its further lines start too.
std::string Wrap(std::string_view text, size_t indent = 0, size_t width = kWidth);

// Keeps the lines as they are, two columns further in.
std::string Indent(std::string_view text);

struct Definition {
  std::string term;
  std::string text;
};

// Two indented columns, the second wrapped.
std::string Columns(const std::vector<Definition>& rows);

// "a, b, c" with that separator.
std::string Join(const std::vector<std::string_view>& words, std::string_view separator);

}  // namespace scalegate::report
