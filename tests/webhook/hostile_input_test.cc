// The built binary with its default limits, under the worst that a client on its port can do.
#include <deque>
#include <future>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "document/json/json.h"
#include "tests/webhook/client.h"
#include "tests/webhook/reviews.h"
#include "tests/webhook/served_process.h"

namespace scalegate::test {
namespace {

constexpr double kChartLimitMib = 256;
constexpr size_t kMostBytes = 7 << 20;
constexpr size_t kMostReplyBytes = 64 << 10;
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kSanitized = true;
#elif defined(__has_feature)
constexpr bool kSanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool kSanitized = false;
#endif

// A review of `object` in which `json` stands for the string "@". Text is far quicker to build than values.
std::string ReviewWith(const Value& object, std::string_view json) {
  std::string text = ToJson(Review(object));
  return text.replace(text.find("\"@\""), 3, json);
}

template <typename Item>
std::string Joined(size_t count, Item item) {
  std::string text;
  for (size_t index = 0; index < count; ++index) text.append(index == 0 ? "" : ",").append(item(index));
  return text;
}

std::string WithTriggers(std::string_view triggers) {
  return ReviewWith(With(ScaledObject("shop", "orders"), "spec.triggers", "@"),
                    fmt::format("[{}]", triggers));
}

std::string WithIgnoredKeys(size_t count) {
  const auto key = [](size_t index) { return fmt::format(R"("setting_number_{:06}":"")", index); };
  return WithTriggers(fmt::format(R"({{"type":"kafka","metadata":{{{}}}}})", Joined(count, key)));
}

class HostileInput : public testing::Test {
 protected:
  HostileInput() { RaiseOpenFileLimit(); }

  void TearDown() override {
    ExpectOrdinaryAnswers();
    RecordProperty("peak_mib", static_cast<int>(server_.PeakMib()));
    // A sanitizer's own memory would count.
    EXPECT_TRUE(kSanitized || server_.PeakMib() < kChartLimitMib) << server_.PeakMib() << " MiB";
  }

  void ExpectOrdinaryAnswers() {
    const Reply reply = Call("/validate", ToJson(Review(ScaledObject("shop", "orders"))));
    ASSERT_EQ(reply.status, 200) << reply.body;
    EXPECT_EQ(Json(reply.body)["response"]["allowed"].boolean(), true);
    EXPECT_TRUE(server_.IsReady());
  }

  Reply Call(std::string_view target, std::string_view body) {
    return Client(server_.port()).Call(Post(target, body));
  }

  // Opens connections that send this much and then nothing.
  void Stall(size_t count, std::string_view bytes, const ClientOptions& options = {}) {
    while (count-- > 0) stalled_.emplace_back(server_.port(), options).Send(bytes);
  }

  // Each must get a verdict, or be told to try again.
  void SendAtOnce(size_t count, const std::string& body) {
    const std::string request = Post("/validate", body);
    std::vector<std::future<Reply>> replies;
    while (replies.size() < count)
      replies.push_back(std::async(std::launch::async, [&] { return Client(server_.port()).Call(request); }));
    size_t judged = 0;
    for (std::future<Reply>& future : replies) {
      ExpectOrdinaryAnswers();
      const Reply reply = future.get();
      ASSERT_EQ(reply.status, 200) << reply.body;
      judged += Json(reply.body)["response"]["status"]["code"].integer() != 429;
    }
    EXPECT_GT(judged, 0);
  }

  ServedProcess server_{Serve({"--threads=2"})};
  std::deque<Client> stalled_;
};

TEST_F(HostileInput, AThousandIdleConnectionsStayOpen) {
  Stall(1000, "");
  ExpectOrdinaryAnswers();
  EXPECT_EQ(stalled_.front().Call(Get("/")).status, 404);
  EXPECT_EQ(server_.Metric(R"(scalegate_dropped_connections_total{reason="evicted"})"), 0);
}

TEST_F(HostileInput, ManyOfTheLargestBodiesAtOnce) {
  const Value object = With(ScaledObject("shop", "orders"), "metadata.annotations.note", "@");
  const size_t filler = kMostBytes - ReviewWith(object, "\"\"").size();
  SendAtOnce(48, ReviewWith(object, '"' + std::string(filler, 'x') + '"'));
}

TEST_F(HostileInput, AReviewThatIsTooLargeIsDenied) {
  const Value object = With(ScaledObject("shop", "orders"), "metadata.annotations.note", "@");
  const std::string body = ReviewWith(object, '"' + std::string(kMostBytes, 'x') + '"');
  const Value denial = Json(Call("/validate", body).body)["response"];
  EXPECT_EQ(denial["uid"].string(), kUid);
  EXPECT_EQ(denial["status"]["code"].integer(), 403);
  EXPECT_EQ(Json(Call("/impact", body).body)["response"]["allowed"].boolean(), true);
}

TEST_F(HostileInput, EveryKindOfStallTogetherWithTheCostliestReviews) {
  Stall(400, "POST /validate HTTP/1.1\r\nA: " + std::string(60'000, 'a'));
  Stall(400, PostHead("/validate", 120'000) + std::string(119'999, ' '));
  Stall(8, PostHead("/validate", kMostBytes) + std::string(kMostBytes - 1, ' '));
  // The start of a ClientHello that claims 128 KiB.
  Stall(600, std::string("\x16\x03\x01\x00\x04\x01\x02\x00\x00", 9), {.tls = false});
  ExpectOrdinaryAnswers();
  const std::string costliest = WithIgnoredKeys(240'000);
  e2e::Await("room for a large review",
             [&] { return Call("/validate", costliest).body.find(R"("code":403)") != std::string::npos; });
}

TEST_F(HostileInput, RepliesStaySmallHoweverManyFindingsThereAre) {
  const auto trigger = [](size_t index) {
    return fmt::format(
        R"({{"type":"kafka","name":"same","metadata":{{"topik":"t{}","sasl":"scram-sha-512"}}}})", index);
  };
  const auto empty = [](size_t) { return "{}"; };
  const auto bare = [](size_t) { return R"({"type":"kafka"})"; };
  for (const std::string& body : {WithTriggers(Joined(10'000, trigger)), WithTriggers(Joined(240'000, empty)),
                                  WithTriggers(Joined(120'000, bare)), WithIgnoredKeys(100'000)}) {
    const Reply reply = Call("/validate", body);
    EXPECT_EQ(Json(reply.body)["response"]["status"]["code"].integer(), 403);
    EXPECT_LT(reply.body.size(), kMostReplyBytes);
    EXPECT_EQ(Json(Call("/mutate", body).body)["response"]["allowed"].boolean(), true);
  }
}

TEST_F(HostileInput, UnreadableBodiesAreRefusedByName) {
  const std::pair<std::string, std::string_view> kBodies[] = {
      {std::string(kMostBytes, '['), "limit of 200 levels"},
      {WithTriggers(std::string(10'000, '[') + std::string(10'000, ']')), "limit of 200 levels"},
      {WithTriggers(Joined(3'000'000, [](size_t) { return "0"; })), "more values than the limit"},
      {WithTriggers("{\"type\":\"\xc0\xaf\"}"), "invalid UTF-8"},
      {std::string(kMostBytes + 1, ' '), "limit of 7 MiB"},
  };
  for (const auto& [body, cause] : kBodies) {
    for (const char* target : {"/validate", "/mutate"}) {
      const Reply reply = Call(target, body);
      EXPECT_NE(reply.body.find(cause), std::string::npos) << reply.body;
    }
  }
  // An escaped lone surrogate is JSON, but becomes bytes that are not UTF-8. They must not be echoed.
  const Reply reply = Call("/validate", WithTriggers(R"({"type":"\udc00"})"));
  EXPECT_NE(reply.body.find("unknown-scaler"), std::string::npos) << reply.body;
  EXPECT_EQ(FindInvalidUtf8(reply.body), std::string::npos);
}

}  // namespace
}  // namespace scalegate::test
