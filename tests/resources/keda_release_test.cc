#include "resources/keda_release.h"

#include <random>

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(KedaRelease, IsReadAsPeopleAndVendorsWriteIt) {
  for (const char* text : {"2.17", "v2.17", "2.17.3", " v2.17.2-3\n", "2.17.0+aks.1"}) {
    EXPECT_EQ(*ParseRelease(text), KedaRelease::k2_17) << text;
  }
  for (const char* text : {"", "2", "2.2", "2.13", "2.22", "3.0", "main", "2.17.x", "2.17.1.1"}) {
    const Result<KedaRelease> release = ParseRelease(text);
    ASSERT_FALSE(release) << text;
    EXPECT_TRUE(release.error().message.ends_with("use 2.14, 2.15, 2.16, 2.17, 2.18, 2.19, 2.20 or 2.21"));
  }
}

TEST(KedaRelease, LabelsOutsideTheKnownOnesAreUnknownOrNewer) {
  EXPECT_EQ(KedaVersion::FromLabel("2.11.2"), KedaVersion::Unknown());
  EXPECT_EQ(KedaVersion::FromLabel("3.0.0"), (KedaVersion{kNewestRelease, KedaVersion::Match::kNewer}));
  EXPECT_EQ(KedaVersion::FromLabel("main"), std::nullopt);
}

TEST(ReleaseView, EveryReleaseThatItCallsAlikeGetsTheSameAnswers) {
  std::mt19937 random(7);
  const std::vector<KedaRelease> known = KnownReleases();
  const auto any = [&] { return known[random() % known.size()]; };
  for (int round = 0; round < 500; ++round) {
    const KedaRelease own = any();
    const KedaRelease one = any();
    const KedaRelease other = any();
    const ReleaseRange range{std::min(one, other), std::max(one, other)};
    ReleaseView view({own});
    ASSERT_EQ(view.Within(range), range.Contains(own));
    ASSERT_TRUE(view.alike().Contains(own));
    for (const KedaRelease release : known) {
      ASSERT_TRUE(!view.alike().Contains(release) || range.Contains(release) == range.Contains(own));
    }
  }
}

TEST(ReleaseView, WhatEveryReleaseHasNarrowsNothing) {
  ReleaseView view;
  EXPECT_TRUE(view.Within({}));
  EXPECT_EQ(view.alike(), ReleaseRange());
}

}  // namespace
}  // namespace scalegate
