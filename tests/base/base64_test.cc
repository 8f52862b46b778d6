#include "base/base64.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Base64, ReadsWhatGoReads) {
  EXPECT_EQ(EncodeBase64("\xFB\xFF"), "+/8=");
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", ""}, {"YQ==", "a"}, {"YR==", "a"}, {"YW\r\nI=\n", "ab"}, {"+/8=", "\xFB\xFF"}};
  for (const auto& [text, bytes] : cases) EXPECT_EQ(DecodeBase64(text), bytes) << text;
  for (const char* text :
       {"YQ", "YQ=", "YQ..", "Y Q=", "Y===", "====", "YWJj====", "YQ==YQ==", "Y=Q=", "-_8="})
    EXPECT_EQ(DecodeBase64(text), std::nullopt) << text;
}

}  // namespace
}  // namespace scalegate
