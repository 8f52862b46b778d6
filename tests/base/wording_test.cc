#include "base/wording.h"

#include <gtest/gtest.h>

namespace scalegate {
namespace {

TEST(Wording, QuoteLeavesOutAStrayCredential) {
  EXPECT_EQ(Quote("5 password x y"), R"("5 password ...")");
  EXPECT_EQ(Quote("true api_key=x"), R"("true api_key ...")");
  EXPECT_EQ(Quote("amqp://me:x@host"), "a URL with a password");
  for (const std::string text : {"0 6 * * *", "password", "bad token ", "{{ secret:db:a }}", "turnkey:80"})
    EXPECT_EQ(Quote(text), '"' + text + '"');
}

TEST(Wording, SuggestsOnlyNearMisses) {
  constexpr std::string_view kChoices[] = {"scram_sha256", "scram_sha512", "none"};
  EXPECT_EQ(SuggestChoice("SCRAM-SHA-512", kChoices), "did you mean \"scram_sha512\"?");
  EXPECT_EQ(SuggestChoice("kerberos", kChoices), "use \"scram_sha256\", \"scram_sha512\" or \"none\"");
  EXPECT_EQ(Quote("a\"\x1b\xff"), "\"a\\\"\\u001b\uFFFD\"");
}

TEST(Wording, NeverSuggestsTheOpposite) {
  const std::pair<std::string_view, std::string_view> kPairs[] = {
      {"minReplicas", "maxReplicas"},       {"minReplica", "maxReplicas"},
      {"MIN_LAG_SECONDS", "maxLagSeconds"}, {"paused-scale-in", "paused-scale-out"},
      {"includeUnacked", "excludeUnacked"}, {"safeSslMode", "unsafeSslMode"},
      {"enableScaling", "disableScaling"},  {"activationThreshold", "deactivationThreshold"}};
  for (const auto& [one, other] : kPairs) {
    EXPECT_EQ(NearestMatch(one, {&other, 1}), std::nullopt) << one;
    EXPECT_EQ(NearestMatch(other, {&one, 1}), std::nullopt) << other;
  }
  constexpr std::string_view kBounds[] = {"minReplicaCount", "maxReplicaCount"};
  EXPECT_EQ(SoleNearMiss("maxReplicasCount", kBounds), "maxReplicaCount");
  EXPECT_EQ(NearestMatch("mxaReplicaCount", kBounds), "maxReplicaCount");
}

TEST(Wording, KnowsSynonymsAndLeavesOutWhatIsSet) {
  constexpr std::string_view kKeys[] = {"bootstrapServers", "lagThreshold", "minReplicaCount",
                                        "maxReplicaCount"};
  EXPECT_EQ(NearestMatch("brokers", kKeys), "bootstrapServers");
  EXPECT_EQ(NearestMatch("min_replicas", kKeys), "minReplicaCount");
  for (const char* word : {"brokers", "lagTreshold"})
    EXPECT_EQ(NearestMatch(word, kKeys, kKeys), std::nullopt);
}

TEST(Wording, IsSureOnlyOfASoleMisspelling) {
  constexpr std::string_view kWords[] = {"earliest", "address", "addresses", "scram_sha256",
                                         "bootstrapServers"};
  EXPECT_EQ(SoleNearMiss("earlist", kWords), "earliest");
  EXPECT_EQ(SoleNearMiss("Addresses", kWords), "addresses");
  for (const char* word : {"addresse", "scram_sha255", "brokers"}) {
    EXPECT_NE(NearestMatch(word, kWords), std::nullopt) << word;
    EXPECT_EQ(SoleNearMiss(word, kWords), std::nullopt) << word;
  }
}

}  // namespace
}  // namespace scalegate
