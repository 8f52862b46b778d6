// The floor for a webhook: a bare Beast server that parses each body as JSON and sends a constant.
// Usage: baseline CERTIFICATE KEY
#include <cstdio>
#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/ssl/ssl_stream.hpp>
#include <rapidjson/document.h>

namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;

asio::awaitable<void> Serve(tcp::socket socket, asio::ssl::context& tls) {
  socket.set_option(tcp::no_delay(true));
  boost::beast::ssl_stream<tcp::socket> stream(std::move(socket), tls);
  co_await stream.async_handshake(asio::ssl::stream_base::server, asio::use_awaitable);
  boost::beast::flat_buffer buffer;
  buffer.reserve(16 << 10);  // Or Beast reads 512 bytes at a time.
  while (true) {
    http::request<http::string_body> request;
    co_await http::async_read(stream, buffer, request, asio::use_awaitable);
    rapidjson::Document document;
    const bool parsed = !document.ParseInsitu(request.body().data()).HasParseError();
    http::response<http::string_body> response(parsed ? http::status::ok : http::status::bad_request, 11);
    response.set(http::field::content_type, "application/json");
    response.body() =
        R"({"apiVersion":"admission.k8s.io/v1","kind":"AdmissionReview","response":{"allowed":true}})";
    response.prepare_payload();
    co_await http::async_write(stream, response, asio::use_awaitable);
  }
}

asio::awaitable<void> Accept(tcp::acceptor& acceptor, asio::ssl::context& tls) {
  while (true) {
    tcp::socket socket = co_await acceptor.async_accept(asio::use_awaitable);
    asio::co_spawn(acceptor.get_executor(), Serve(std::move(socket), tls), asio::detached);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  asio::io_context io(1);
  asio::ssl::context tls(asio::ssl::context::tls_server);
  tls.use_certificate_chain_file(argv[1]);
  tls.use_private_key_file(argv[2], asio::ssl::context::pem);
  tcp::acceptor acceptor(io, {asio::ip::address_v4::loopback(), 0});
  std::fprintf(stderr, "{\"msg\":\"listening\",\"webhook\":\"127.0.0.1:%d\"}\n",
               acceptor.local_endpoint().port());
  asio::co_spawn(io, Accept(acceptor, tls), asio::detached);
  io.run();
}
