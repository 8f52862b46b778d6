#include "lint/render/substitution.h"

#include <fmt/core.h>
#include <re2/re2.h>

namespace scalegate::lint {

std::string ApplySubstitutions(std::string_view text, const Value& post_build) {
  // `$$` escapes a dollar sign.
  static const auto* const placeholder = new RE2(R"((?s)(.*?)(\$\$|\$\{(\w+)(?::?[=-][^{}]*)?\}))");
  // What can stand in any YAML scalar as it is.
  static const auto* const plain = new RE2(R"([\w./@*:-]*[\w/*](?: [\w./@*-]+)*)");
  const bool has_other_sources = !post_build["substituteFrom"].items().empty();
  std::string result;
  re2::StringPiece rest(text.data(), text.size());
  for (std::string before, whole, name; RE2::Consume(&rest, *placeholder, &before, &whole, &name);) {
    const std::string value(post_build["substitute"][name].string());
    if (RE2::FullMatch(value, *plain)) {
      whole = fmt::format("${{{}:={}}}", name, value);
    } else if (!name.empty() && (has_other_sources || !value.empty())) {
      whole = fmt::format("${{{}}}", name);
    }
    result.append(before).append(whole);
  }
  return result.append(rest.data(), rest.size());
}

}  // namespace scalegate::lint
