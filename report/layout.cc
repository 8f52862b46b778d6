#include "report/layout.h"

#include <algorithm>

#include <absl/strings/str_join.h>

#include "base/text.h"

namespace scalegate::report {
namespace {

constexpr std::string_view kMargin = "  ";

}  // namespace

std::string Wrap(std::string_view text, size_t indent, size_t width) {
  std::string paragraph(text);
  std::ranges::replace(paragraph, '\n', ' ');
  std::string out;
  size_t column = indent;
  for (const std::string_view word : Split(paragraph, ' ')) {
    if (word.empty()) continue;
    if (column > indent && column + 1 + word.size() > width) {
      out.append("\n").append(indent, ' ');
      column = indent;
    } else if (column > indent) {
      out += ' ';
      ++column;
    }
    out += word;
    column += word.size();
  }
  return out + '\n';
}

std::string Indent(std::string_view text) {
  std::string out;
  for (const std::string_view line : Split(Trim(text), '\n'))
    out.append(line.empty() ? "" : kMargin).append(line).push_back('\n');
  return out;
}

std::string Columns(const std::vector<Definition>& rows) {
  size_t width = 0;
  for (const Definition& row : rows) width = std::max(width, row.term.size() + kMargin.size());
  std::string out;
  for (const Definition& row : rows) {
    out.append(kMargin).append(row.term).append(width - row.term.size(), ' ');
    out += Wrap(row.text, kMargin.size() + width);
  }
  return out;
}

std::string Join(const std::vector<std::string_view>& words, std::string_view separator) {
  return absl::StrJoin(words, std::string(separator), absl::StreamFormatter());
}

}  // namespace scalegate::report
