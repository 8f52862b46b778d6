#pragma once

#include <memory>
#include <string_view>

#include "base/result.h"

namespace scalegate::yaml {

// Its texts are valid until the next event is read.
struct Event {
  enum class Type : uint8_t { kScalar, kAlias, kList, kMap, kEnd };

  Type type = Type::kEnd;     // The end is that of a list, a map or the document.
  std::string_view text{};    // A scalar's content.
  std::string_view anchor{};  // The one that it defines, or that an alias names.
  std::string_view tag{};
  bool is_plain = false;  // A scalar with no quotes, `|` or `>`.
  bool is_flow = false;   // A list or a map in brackets.
  Position position{};
  size_t begin = 0;  // In bytes, like `end`.
  size_t end = 0;
};

// Reads one document with libyaml, of which kubectl's parser is a port. It borrows the text.
class EventReader {
 public:
  EventReader(std::string_view text, uint32_t first_line);
  ~EventReader();

  // Throws an Error in plain words, at the place where the fault most likely is.
  Event Next();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace scalegate::yaml
