#include "cluster/client/list_splitter.h"

#include <utility>

#include "base/text.h"

namespace scalegate::cluster {

bool ListSplitter::Feed(std::string_view bytes, const Sink& sink, std::string& envelope) {
  size_t start = 0;
  for (size_t i = scanner_.Next(bytes, 0); i != std::string_view::npos; i = scanner_.Next(bytes, i + 1)) {
    if (!IsBoundary(bytes[i])) continue;
    (in_items_ ? item_ : envelope).append(bytes.substr(start, i - start));
    start = i + 1;
    if (bytes[i] != ',') {
      envelope += bytes[i];
      in_items_ = !in_items_;
    }
    std::string item = std::exchange(item_, {});
    if (!Trim(item).empty() && !sink(std::move(item))) return false;
  }
  (in_items_ ? item_ : envelope).append(bytes.substr(start));
  return true;
}

bool ListSplitter::IsBoundary(char c) const {
  constexpr size_t kItemsDepth = 2;
  if (c == '}' || c == ']') return in_items_ && scanner_.depth() == kItemsDepth - 1;
  return scanner_.depth() == kItemsDepth && (c == '[' || (c == ',' && in_items_));
}

}  // namespace scalegate::cluster
