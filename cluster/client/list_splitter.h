#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "document/json/bracket_scanner.h"

namespace scalegate::cluster {

// Cuts the items out of a list's JSON as it arrives. A page of large objects can be hundreds of megabytes, so
// only one of them is ever held. It does not check the syntax: whoever parses the pieces does.
class ListSplitter {
 public:
  // Returns false to read no further.
  using Sink = std::function<bool(std::string)>;

  // Passes each element of the document's top-level arrays to `sink`, and appends all else to `envelope`,
  // where those arrays are then empty. False if the sink wants no more.
  bool Feed(std::string_view bytes, const Sink& sink, std::string& envelope);

  // The size of the item that is still arriving.
  size_t buffered() const { return item_.size(); }

 private:
  // True if `c` opens the array of items or ends an item.
  bool IsBoundary(char c) const;

  std::string item_;
  json::BracketScanner scanner_;
  bool in_items_ = false;
};

}  // namespace scalegate::cluster
