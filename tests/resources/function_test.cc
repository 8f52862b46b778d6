#include "resources/function/function.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(CleanPath, AgreesWithGo) {
  const std::pair<const char*, const char*> rows[] = {
      {"", "."},         {"/", "/"},          {"/../a//b/", "/a/b"},
      {"a/../..", ".."}, {"./a/./b/..", "a"}, {"../../a", "../../a"}};
  for (const auto& [path, clean] : rows) EXPECT_EQ(CleanPath(path), clean);
}

}  // namespace
}  // namespace scalegate
