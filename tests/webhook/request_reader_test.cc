#include "webhook/http/request_reader.h"

#include <random>

#include <gtest/gtest.h>

#include "tests/webhook/client.h"

namespace scalegate::http {
namespace {

using State = RequestReader::State;
constexpr Limits kLimits{.header_bytes = 1 << 10, .body_bytes = 2 << 10};
const std::string kChunked = "POST /c HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n";

// What the stream gives when it is cut at random: `<target> <body>` for each request, then any refusal.
std::vector<std::string> Read(std::string_view stream, unsigned seed) {
  std::mt19937 random(seed);
  const size_t longest_piece = seed == 0 ? stream.size() : 1 + random() % (seed % 2 == 0 ? 200 : 8);
  RequestReader reader(kLimits);
  std::vector<std::string> seen;
  while (!stream.empty()) {
    const std::string_view piece = stream.substr(0, seed == 0 ? longest_piece : 1 + random() % longest_piece);
    stream.remove_prefix(piece.size());
    for (reader.Feed(piece); reader.state() == State::kComplete; reader.Next()) {
      seen.push_back(reader.request().target + " " + reader.request().body);
    }
  }
  if (reader.state() == State::kRefused) seen.emplace_back(reader.refusal().refusal);
  return seen;
}

std::string HeadOfSize(size_t size) {
  std::string head = "GET /h HTTP/1.1\r\n";
  while (size - head.size() > 100) head += "A: " + std::string(20, 'a') + "\r\n";
  return head + "B: " + std::string(size - head.size() - 7, 'b') + "\r\n\r\n";
}

TEST(RequestReader, GivesTheSameResultHoweverTheBytesAreCut) {
  const std::string most(kLimits.body_bytes, 'x');
  const std::pair<std::string, std::vector<std::string>> kStreams[] = {
      {test::Post("/a", "one") + test::Get("/b") + kChunked + "2\r\ntw\r\n1;x=y\r\no\r\n0\r\n\r\n" +
           test::Post("/d", ""),
       {"/a one", "/b ", "/c two", "/d "}},
      {"GET / HTTP/1.1\r\n\r\n", {"/ "}},
      {kChunked + "0\r\n\r\n", {"/c "}},
      {test::Post("/a", most), {"/a " + most}},
      {test::PostHead("/a", most.size() + 1) + most.substr(0, kRequestStartBytes + 1), {"body_too_large"}},
      {"POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9999\r\n\r\n", {"body_too_large"}},
      {kChunked + "800\r\n" + most + "\r\n1\r\nx\r\n0\r\n\r\n", {"body_too_large"}},
      {HeadOfSize(kLimits.header_bytes), {"/h "}},
      {HeadOfSize(kLimits.header_bytes + 1), {"headers_too_large"}},
      {"GET /" + most, {"headers_too_large"}},
      {kChunked + "1;" + most, {"headers_too_large"}},
      {test::Get("/a") + "\x16\x03\x01 hello\r\n\r\n", {"/a ", "malformed_http"}},
      {"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n", {"malformed_http"}},
      {"POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", {"malformed_http"}},
      {"POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab", {"malformed_http"}},
      {"POST / HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
       {"malformed_http"}},
  };
  for (const auto& [stream, expected] : kStreams) {
    for (unsigned seed = 0; seed < 300; ++seed) {
      ASSERT_EQ(Read(stream, seed), expected) << "seed " << seed << ": " << stream.substr(0, 80);
    }
  }
}

TEST(RequestReader, FindsTheSameRequestsInDamagedStreamsHoweverTheyAreCut) {
  constexpr std::string_view kDamage = "\r\n :;0a\t";
  const auto requests = [](std::string_view stream, unsigned seed) {
    std::vector<std::string> seen = Read(stream, seed);
    std::erase(seen, "malformed_http");  // How soon the damage is noticed may differ.
    return seen;
  };
  std::mt19937 random(1);
  for (unsigned seed = 1; seed < 20'000; ++seed) {
    std::string stream =
        kChunked + "2\r\nab\r\n0\r\nA: b\r\n\r\nPUT / HTTP/1.1\r\nContent-Length: 1\r\n\r\nx";
    for (unsigned edits = 1 + random() % 3; edits > 0; --edits) {
      stream.replace(random() % stream.size(), random() % 3, random() % 2,
                     kDamage[random() % kDamage.size()]);
    }
    ASSERT_EQ(requests(stream, seed), requests(stream, 0)) << testing::PrintToString(stream);
  }
}

TEST(RequestReader, CountsAllOfABodyThatHasBegunAndFreesItOnRefusal) {
  RequestReader reader(kLimits);
  reader.Feed(test::PostHead("/", 2000) + "x");
  EXPECT_GE(reader.memory(), 2000);
  reader.Refuse({});
  EXPECT_LT(reader.memory(), kRequestStartBytes);
}

TEST(Request, SplitsItsTarget) {
  const Request request{.target = "/validate?timeouts=1&timeout=10s&last"};
  EXPECT_EQ(request.path(), "/validate");
  EXPECT_EQ(request.QueryParameter("timeout"), "10s");
  EXPECT_EQ(request.QueryParameter("last"), "");
  EXPECT_EQ(Request{.target = "/mutate"}.QueryParameter("timeout"), "");
}

TEST(RequestReader, KeepsTheStartOfARefusedBodyAndKnowsItsEnd) {
  RequestReader reader(kLimits);
  reader.Feed(test::PostHead("/", 9000) + std::string(4000, 'a'));
  reader.Feed(std::string(4999, 'b'));
  EXPECT_TRUE(reader.has_unread_body());
  reader.Feed("b");
  EXPECT_FALSE(reader.has_unread_body());
  EXPECT_EQ(reader.refusal().refusal, "body_too_large");
  EXPECT_EQ(reader.request().body, std::string(kRequestStartBytes, 'a'));
}

}  // namespace
}  // namespace scalegate::http
