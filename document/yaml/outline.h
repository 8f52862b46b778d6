#pragma once

#include <optional>
#include <string>
#include <vector>

#include "document/value.h"
#include "document/yaml/events.h"

namespace scalegate::yaml {

// A node as it is written, for editing its text. Aliases and merge keys are left unresolved.
struct Outline {
  Event::Type type = Event::Type::kScalar;
  std::string text{};  // A scalar's content.
  bool is_plain = false;
  bool is_flow = false;
  bool is_marked = false;  // It is an alias, or has an anchor or a tag.
  size_t begin = 0;        // In bytes. No comment or line break at either end is included.
  size_t end = 0;
  std::vector<Outline> keys{};    // Of a map.
  std::vector<Outline> values{};  // Of a map or a list.

  // An alias becomes an empty string.
  Value ToValue() const;
};

// Nothing unless the text is one well-formed document.
std::optional<Outline> ParseOutline(std::string_view text);

// The comments of the text that `root` outlines, in order.
std::vector<std::string_view> FindComments(std::string_view text, const Outline& root);

}  // namespace scalegate::yaml
