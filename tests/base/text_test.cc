#include "base/text.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Text, TellsAnInvalidByteFromAWrittenReplacementCharacter) {
  EXPECT_EQ(FindInvalidUtf8("a\uFFFD"), std::string_view::npos);
  for (const char* text : {"a\xE9", "a\xC0\x80", "a\xED\xA0\x80", "a\xF0\x9F"})
    EXPECT_EQ(FindInvalidUtf8(text), 1);
  EXPECT_EQ(ToValidUtf8("caf\xE9!"), "caf\uFFFD!");
}

TEST(Text, TrimsAndParsesAsGoDoes) {
  EXPECT_EQ(Trim("\u00a0\t a b\u3000\n"), "a b");
  EXPECT_EQ(Lower("ÉAb"), "Éab");
  EXPECT_EQ(ParseInteger("+7"), 7);
  for (const char* text : {"", " 7", "+-7", "7.0", "9223372036854775808"})
    EXPECT_FALSE(ParseInteger(text)) << text;
}

}  // namespace
}  // namespace scalegate
