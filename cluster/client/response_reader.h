#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace scalegate::cluster {

// Takes one HTTP/1.1 response apart as its bytes arrive, wherever they are cut.
class ResponseReader {
 public:
  // Returns false to read no further.
  using Sink = std::function<bool(std::string)>;
  enum class Pieces { kLines, kListItems };

  // The most that is held at once: a whole body, or one piece. The API server stores objects of up to 3 MiB,
  // and its JSON can take six bytes for one.
  static constexpr size_t kMaxBuffered = size_t{32} << 20;

  // With a sink, the body of a 200 is handed over piece by piece, and TakeBody gives what is left of it.
  explicit ResponseReader(Sink sink = nullptr, Pieces pieces = Pieces::kLines);
  ~ResponseReader();

  std::optional<Error> Feed(std::string_view bytes);
  // The peer has closed the connection, which is how some bodies end.
  std::optional<Error> FeedEnd();

  // The response is complete, or the sink wants no more of it.
  bool done() const;
  // The connection can carry another request.
  bool reusable() const;
  // The size of the body or the piece that is still arriving.
  size_t buffered() const;
  int status() const;
  std::optional<std::chrono::seconds> retry_after() const;
  std::optional<std::chrono::sys_seconds> date() const;
  std::string TakeBody();

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
  std::string unparsed_;
};

// Replaces what is nested deeper than `max_depth` in a JSON text with 0. The API server stores far deeper
// objects than ParseJson takes, and one of them must not make its whole list unreadable.
void PruneDeepJson(std::string& text, size_t max_depth);

}  // namespace scalegate::cluster
