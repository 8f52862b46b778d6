#include "base/redaction.h"

#include <random>

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(RedactDriverText, KeepsTheCauseAndDropsWhatItRepeats) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"(parse "amqp://app:hunter2": invalid port ":hunter2" after host)",
       R"(parse "...": invalid port "..." after host)"},
      {"cannot parse `host=db password=hunter2`: invalid port", R"(cannot parse "...": invalid port)"},
      {"Access denied for user 'app'@'10.0.0.1' (using password: YES)",
       R"(Access denied for user "..." (using password: YES))"},
      {"dial redis://:hunter2@cache:6379 failed", "dial ... failed"},
      {"open app:hunter2@tcp(db)/shop: refused", "open ... refused"},
      {"bad string Server=db;Password=hunter two;Port=1", "bad string ..."},
      {"401: invalid token Bearer hunter2 for Authorization:Basic aHVudGVy",
       "401: invalid token Bearer ... for ..."},
      {"sent Basic  aHVudGVy twice", "sent Basic  ... twice"},
      {"metadata map[token:hunter2]", "metadata ..."},
      {R"(value "a\" hunter2" is wrong)", R"(value "..." is wrong)"},
      {R"(error "port ":hunter2" is wrong" again)", R"(error "..." is wrong"...")"},
      {R"(cut short: "hunter2)", R"(cut short: "...")"},
  };
  for (const auto& [text, redacted] : cases) EXPECT_EQ(RedactDriverText(text), redacted);
}

TEST(RedactDriverText, LeavesPlainTextAlone) {
  for (const std::string_view text :
       {"", "can't reach 10.0.0.1:9092: the broker's port is closed", "invalid token: expired",
        "no bearer token given", "basic authentication failed",
        "query sum(rate(requests[2m])) returned multiple elements", "exceeded quota: pods, used: pods=4"})
    EXPECT_EQ(RedactDriverText(text), text);
}

TEST(RedactDriverText, NeverShowsAPartOfWhatGoQuoted) {
  std::minstd_rand random(1);
  constexpr std::string_view kPieces[] = {"Z", "Z", " ", "\\\"", "\\\\", "'", "`", ":", ",", "@", "="};
  for (int round = 0; round < 2000; ++round) {
    std::string secret;
    for (size_t count = random() % 10; count > 0; --count) secret += kPieces[random() % std::size(kPieces)];
    const std::string text = "parse \"" + secret + "\": it's wrong near \"" + secret + "\" after host";
    EXPECT_EQ(RedactDriverText(text).find('Z'), std::string::npos) << text;
  }
}

}  // namespace
}  // namespace scalegate
