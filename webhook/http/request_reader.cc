// The one file of the server that includes Beast.
#include "webhook/http/request_reader.h"

#include <algorithm>
#include <utility>

#include <boost/beast/http/basic_parser.hpp>
#include <fmt/core.h>

namespace scalegate::http {
namespace {

namespace beast_http = boost::beast::http;
using boost::beast::error_code;
using Text = boost::beast::string_view;

Response HeadersTooLarge(const Limits& limits) {
  return Refusal(
      Status::kHeadersTooLarge, "headers_too_large",
      fmt::format("the headers are larger than the limit of {}", ByteSizeText(limits.header_bytes)));
}

Response BodyTooLarge(const Limits& limits) {
  return Refusal(Status::kContentTooLarge, "body_too_large",
                 fmt::format("the body is larger than the limit of {}", ByteSizeText(limits.body_bytes)));
}

Response RefusalFor(error_code error, const Limits& limits) {
  if (error == beast_http::error::header_limit) return HeadersTooLarge(limits);
  if (error == beast_http::error::body_limit) return BodyTooLarge(limits);
  return Refusal(Status::kBadRequest, "malformed_http",
                 fmt::format("this is not an HTTP/1.1 request: {}", error.message()));
}

// Assigning an empty string would keep the buffer.
void Free(std::string& text) { std::string().swap(text); }

}  // namespace

// Keeps only the fields that matter, where Beast's own request type would allocate for each.
class RequestReader::Parser : public beast_http::basic_parser<true> {
 public:
  explicit Parser(const Limits& limits) : max_body_bytes_(limits.body_bytes) {
    header_limit(static_cast<uint32_t>(limits.header_bytes));
    body_limit(boost::none);  // Beast would refuse before any of the body has been read.
  }

  Request request;
  bool is_http_1_1 = false;
  bool expects_continue = false;
  bool announces_too_much = false;

 private:
  void on_request_impl(beast_http::verb, Text method, Text target, int version, error_code&) override {
    request.method = method;
    request.target = target;
    is_http_1_1 = version == 11;
  }

  void on_field_impl(beast_http::field name, Text, Text value, error_code&) override {
    if (is_header_done()) return;  // A trailer.
    if (name == beast_http::field::content_type) request.content_type = value;
    if (name == beast_http::field::user_agent) request.user_agent = value;
    if (name == beast_http::field::expect) expects_continue = boost::beast::iequals(value, "100-continue");
  }

  void on_header_impl(error_code& error) override {
    announces_too_much = content_length().value_or(0) > max_body_bytes_;
    if (announces_too_much && expects_continue) error = beast_http::error::body_limit;
  }

  void on_body_init_impl(const boost::optional<uint64_t>& length, error_code&) override {
    if (!announces_too_much) request.body.reserve(length.value_or(0));
  }

  size_t on_body_impl(Text piece, error_code& error) override {
    const size_t room =
        (announces_too_much ? std::min(kRequestStartBytes, max_body_bytes_) : max_body_bytes_) -
        request.body.size();
    request.body.append(piece.data(), std::min(piece.size(), room));
    if (piece.size() > room) error = beast_http::error::body_limit;
    return piece.size();
  }

  size_t on_chunk_body_impl(uint64_t, Text piece, error_code& error) override {
    return on_body_impl(piece, error);
  }

  void on_response_impl(int, Text, int, error_code&) override {}
  void on_chunk_header_impl(uint64_t, Text, error_code&) override {}
  void on_finish_impl(error_code&) override {}

  size_t max_body_bytes_;
};

RequestReader::RequestReader(const Limits& limits)
    : limits_(limits), parser_(std::make_unique<Parser>(limits)) {}

RequestReader::~RequestReader() = default;

void RequestReader::Feed(std::string_view bytes) {
  if (state_ == State::kRefused) {
    unread_bytes_ -= std::min<uint64_t>(unread_bytes_, bytes.size());
    return;
  }
  const bool continues = !unparsed_.empty();
  if (continues) bytes = unparsed_.append(bytes);
  const size_t used = Parse(bytes);
  if (state_ == State::kRefused) return;
  if (used == bytes.size()) {
    Free(unparsed_);
  } else if (continues) {
    unparsed_.erase(0, used);
  } else {
    unparsed_ = bytes.substr(used);
  }
}

size_t RequestReader::Parse(std::string_view bytes) {
  size_t used = 0;
  while (wants_more() && used < bytes.size()) {
    state_ = State::kPartial;
    const bool in_header = !parser_->is_header_done();
    // Beast asserts, wrongly, that an empty chunked body never arrives with just its last byte missing.
    if (!in_header && parser_->chunked() && bytes.size() - used == 4 && bytes.substr(used, 3) == "0\r\n")
      break;
    error_code error;
    const size_t taken = parser_->put(boost::asio::buffer(bytes.substr(used)), error);
    used += taken;
    if (in_header) header_bytes_ += taken;
    const bool starved = error == beast_http::error::need_more;
    // Beast bounds each piece of a header but not their sum, and puts no bound on the header of a chunk.
    const size_t header_bytes = (in_header ? header_bytes_ : 0) + (starved ? bytes.size() - used : 0);
    if (header_bytes > limits_.header_bytes) {
      Refuse(HeadersTooLarge(limits_));
    } else if (starved) {
      break;
    } else if (error) {
      Refuse(RefusalFor(error, limits_));
    } else if (parser_->is_done()) {
      state_ = State::kComplete;
    }
  }
  return used;
}

void RequestReader::Refuse(Response refusal) {
  state_ = State::kRefused;
  refusal_ = std::move(refusal);
  const Request& begun = parser_->request;
  unread_bytes_ = parser_->is_header_done() ? parser_->content_length_remaining().value_or(0) : 0;
  Request start = {.method = begun.method.substr(0, kRequestStartBytes),
                   .target = begun.target.substr(0, kRequestStartBytes),
                   .content_type = begun.content_type.substr(0, kRequestStartBytes),
                   .body = begun.body.substr(0, kRequestStartBytes),
                   .user_agent = begun.user_agent.substr(0, kRequestStartBytes)};
  parser_ = std::make_unique<Parser>(limits_);
  parser_->request = std::move(start);
  Free(unparsed_);
}

std::optional<Response> RequestReader::PendingRefusal() const {
  if (unread_bytes_ > 0) return refusal_;
  return parser_->announces_too_much ? std::optional(BodyTooLarge(limits_)) : std::nullopt;
}

void RequestReader::Next() {
  state_ = State::kEmpty;
  parser_ = std::make_unique<Parser>(limits_);
  header_bytes_ = 0;
  Feed({});
  unparsed_.shrink_to_fit();
}

bool RequestReader::TakeContinue() {
  return parser_->is_header_done() && parser_->is_http_1_1 && std::exchange(parser_->expects_continue, false);
}

size_t RequestReader::memory() const {
  const Request& held = parser_->request;
  return unparsed_.capacity() + held.method.capacity() + held.target.capacity() +
         held.content_type.capacity() + held.user_agent.capacity() + held.body.capacity();
}

Request& RequestReader::request() { return parser_->request; }

bool RequestReader::keep_alive() const { return parser_->is_http_1_1 && parser_->keep_alive(); }

}  // namespace scalegate::http
