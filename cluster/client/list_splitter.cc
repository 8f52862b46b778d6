#include "cluster/client/list_splitter.h"

#include <utility>

#include "base/text.h"

namespace scalegate::cluster {

bool ListSplitter::Feed(std::string_view bytes, const Sink& sink, std::string& envelope) {
  size_t start = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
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

bool ListSplitter::IsBoundary(char c) {
  constexpr size_t kItemsDepth = 2;
  if (in_string_) {
    in_string_ = escaped_ || c != '"';
    escaped_ = !escaped_ && c == '\\';
    return false;
  }
  in_string_ = c == '"';
  if (c == '{' || c == '[') return ++depth_ == kItemsDepth && c == '[';
  if ((c == '}' || c == ']') && depth_ > 0) return depth_-- == kItemsDepth && in_items_;
  return c == ',' && depth_ == kItemsDepth && in_items_;
}

}  // namespace scalegate::cluster
