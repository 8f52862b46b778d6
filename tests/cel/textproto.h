#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scalegate::cel {

// A field of a message in protobuf's text format, read without a schema: a scalar or a nested message.
struct TextField {
  std::string name;
  std::string scalar;  // Unescaped.
  std::vector<TextField> fields;

  const TextField* Find(std::string_view field_name) const;
  // Throws std::runtime_error if there is none.
  const TextField& operator[](std::string_view field_name) const;
  std::vector<const TextField*> All(std::string_view field_name) const;
};

// Throws std::runtime_error on malformed text.
TextField ReadTextproto(std::string_view text);

}  // namespace scalegate::cel
