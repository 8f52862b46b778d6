#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scalegate::triggers {

// A word, string or symbol at the top level of a statement in SQL or a language like it.
struct StatementPart {
  std::string text;              // In lower case. Empty for brackets that follow no word.
  std::string_view arguments{};  // The text in the brackets that follow it.
  bool has_brackets = false;
};

// `line_comment` starts one in this language. Gives nothing if a quote, bracket or comment is left open.
std::vector<StatementPart> SplitStatement(std::string_view statement, std::string_view line_comment);

}  // namespace scalegate::triggers
