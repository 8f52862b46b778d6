#include "cluster/client/response_reader.h"

#include <algorithm>
#include <ctime>
#include <utility>

#include <boost/beast/http/basic_parser.hpp>

#include "base/text.h"
#include "cluster/client/list_splitter.h"

namespace scalegate::cluster {

namespace beast_http = boost::beast::http;
using boost::beast::error_code;

namespace {

std::optional<std::chrono::sys_seconds> ParseHttpDate(const std::string& text) {
  std::tm fields{};
  if (strptime(text.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &fields) == nullptr) return std::nullopt;
  return std::chrono::sys_seconds(std::chrono::seconds(timegm(&fields)));
}

}  // namespace

class ResponseReader::Parser : public beast_http::basic_parser<false> {
 public:
  Parser(Sink sink, Pieces pieces) : sink_(std::move(sink)), pieces_(pieces) {
    header_limit(kMaxHeader);
    body_limit(boost::none);  // A watch has no end, so only what is buffered is limited.
    eager(true);
  }

  int status = 0;
  std::optional<std::chrono::seconds> retry_after;
  std::optional<std::chrono::sys_seconds> date;
  std::string body;
  bool abandoned = false;

  size_t buffered() const { return body.size() + items_.buffered(); }

 private:
  using View = boost::beast::string_view;
  static constexpr uint32_t kMaxHeader = 64 << 10;
  static constexpr int64_t kMaxRetrySeconds = 3600;

  size_t Consume(View bytes, error_code& error) {
    const std::string_view text(bytes.data(), bytes.size());
    if (buffered() + text.size() > kMaxBuffered) {
      error = beast_http::error::body_limit;
      return 0;
    }
    if (!sink_ || status != 200) {
      body.append(text);
    } else if (pieces_ == Pieces::kLines) {
      SplitLines(text);
    } else if (!abandoned) {
      abandoned = !items_.Feed(text, sink_, body);
    }
    return text.size();
  }

  void SplitLines(std::string_view rest) {
    while (!abandoned) {
      const size_t end = rest.find('\n');
      if (end == std::string_view::npos) break;
      body.append(rest.substr(0, end));
      rest.remove_prefix(end + 1);
      if (!body.empty()) abandoned = !sink_(std::exchange(body, {}));
    }
    body.append(rest);
  }

  void on_response_impl(int code, View /*reason*/, int /*version*/, error_code& /*error*/) override {
    status = code;
  }
  void on_field_impl(beast_http::field name, View /*spelling*/, View value, error_code& /*error*/) override {
    if (name == beast_http::field::date) date = ParseHttpDate(std::string(value));
    if (name != beast_http::field::retry_after) return;
    if (const auto seconds = ParseInteger(std::string_view(value.data(), value.size()))) {
      retry_after = std::chrono::seconds(std::clamp<int64_t>(*seconds, 0, kMaxRetrySeconds));
    }
  }
  size_t on_body_impl(View bytes, error_code& error) override { return Consume(bytes, error); }
  size_t on_chunk_body_impl(uint64_t /*remain*/, View bytes, error_code& error) override {
    return Consume(bytes, error);
  }

  void on_request_impl(beast_http::verb, View, View, int, error_code&) override {}
  void on_header_impl(error_code&) override {}
  void on_body_init_impl(const boost::optional<uint64_t>&, error_code&) override {}
  void on_chunk_header_impl(uint64_t, View, error_code&) override {}
  void on_finish_impl(error_code&) override {}

  const Sink sink_;
  const Pieces pieces_;
  ListSplitter items_;
};

ResponseReader::ResponseReader(Sink sink, Pieces pieces)
    : parser_(std::make_unique<Parser>(std::move(sink), pieces)) {}

ResponseReader::~ResponseReader() = default;

std::optional<Error> ResponseReader::Feed(std::string_view bytes) {
  unparsed_.append(bytes);
  error_code error;
  while (!unparsed_.empty() && !done() && !error) {
    // Beast asserts, wrongly, that an empty chunked body never arrives with just its last byte missing.
    if (parser_->chunked() && unparsed_.size() == 4 && unparsed_.starts_with("0\r\n")) break;
    unparsed_.erase(0, parser_->put(boost::asio::const_buffer(unparsed_.data(), unparsed_.size()), error));
  }
  if (unparsed_.size() > kMaxBuffered) error = beast_http::error::buffer_overflow;
  if (!error || error == beast_http::error::need_more || parser_->abandoned) return std::nullopt;
  return Error{"the reply is not readable as HTTP: " + error.message()};
}

std::optional<Error> ResponseReader::FeedEnd() {
  if (parser_->is_header_done() && parser_->need_eof()) {
    error_code error;
    parser_->put_eof(error);
  }
  if (done()) return std::nullopt;
  return Error{"the connection was closed before the reply was complete"};
}

bool ResponseReader::done() const { return parser_->is_done() || parser_->abandoned; }

bool ResponseReader::reusable() const {
  return parser_->is_done() && parser_->keep_alive() && unparsed_.empty();
}

size_t ResponseReader::buffered() const { return parser_->buffered(); }

int ResponseReader::status() const { return parser_->status; }

std::optional<std::chrono::seconds> ResponseReader::retry_after() const { return parser_->retry_after; }

std::optional<std::chrono::sys_seconds> ResponseReader::date() const { return parser_->date; }

std::string ResponseReader::TakeBody() { return std::move(parser_->body); }

void PruneDeepJson(std::string& text, size_t max_depth) {
  size_t depth = 0;
  size_t pruned_from = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') {
      for (++i; i < text.size() && text[i] != '"'; ++i) i += text[i] == '\\' ? 1 : 0;
    } else if (c == '{' || c == '[') {
      if (depth++ == max_depth) pruned_from = i;
    } else if ((c == '}' || c == ']') && depth > 0 && --depth == max_depth) {
      std::fill_n(&text[pruned_from], i - pruned_from, ' ');
      text[i] = '0';
    }
  }
}

}  // namespace scalegate::cluster
