#include <gtest/gtest.h>

#include "tests/validation/triggers/judge.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::triggers {
namespace {

TEST(ScalerCatalog, EveryBuiltInEntryParsesAndExplainsItself) {
  const ScalerCatalog& catalog = ScalerCatalog::BuiltIn();
  EXPECT_GE(catalog.types().size(), 80);  // With stan, and KEDA's external-mock.
  for (const std::string_view type : catalog.types()) {
    for (const KedaRelease release : KnownReleases()) {
      EXPECT_EQ(catalog.Find(type, release)->type, type);
      EXPECT_NE(catalog.Explain(type, release)->find("PARAMETER"), std::string::npos);
    }
  }
  EXPECT_FALSE(catalog.Explain("nothing"));
  EXPECT_NE(catalog.Explain("kafka")->find(R"(with tls "enable", it needs all or none of cert and key)"),
            std::string::npos);
}

TEST(ScalerCatalog, ExplainsSinceAndUntil) {
  const auto explains = [](std::string_view type, std::string_view words) {
    const std::string text = ScalerCatalog::BuiltIn().Explain(type).value();
    EXPECT_NE(text.find(words), std::string::npos) << text;
  };
  explains("nsq", "KEDA has it since 2.17.");
  explains("stan", "KEDA has it until 2.18, so not on this release.");
  explains("kafka", "since 2.18\n");
  explains("cpu", "refused in metadata since 2.18");
  explains("ibmmq", "ignored since 2.16");
  // Every release reads it, though from one of two groups.
  explains("prometheus", "auth\npassword ");
}

TEST(ScalerCatalog, AFileWithoutReleasesHoldsOnEveryRelease) {
  const auto catalog =
      ScalerCatalog::BuiltIn().ExtendedWith("scaler: pigeon\nparameters: {ringed: {type: bool}}");
  const Value object =
      KedaObject("ScaledObject", Parsed("triggers: [{type: pigeon, metadata: {ringed: 'True'}}]"));
  const AdmissionResult outcome = Judge({object}, {kOldestRelease}, *catalog);
  EXPECT_EQ(outcome.Brief(), "");
  EXPECT_EQ(outcome.alike, ReleaseRange());
}

TEST(ScalerCatalog, AFileMayIncludeAnyBuiltInGroup) {
  for (const std::string group :
       {"client-certificate", "http-auth", "aws-parameters", "aws", "gcp-parameters", "gcp", "azure-identity",
        "azure-cloud", "azure-monitoring-cloud", "azure-endpoint", "redis-connection", "redis-list",
        "redis-stream", "external", "resource"}) {
    const auto catalog = ScalerCatalog::BuiltIn().ExtendedWith("scaler: pigeon\ninclude: [" + group + "]");
    EXPECT_TRUE(catalog) << group << ": " << catalog.error().message;
  }
}

TEST(ScalerCatalog, AFileAddsAndReplacesScalers) {
  const auto catalog = ScalerCatalog::BuiltIn().ExtendedWith(R"(
group: queue
parameters: {depth: {type: int, default: 5, target: true}}
---
scaler: pigeon
include: [queue, http-auth]
parameters: {loft: {required: true}}
---
scaler: kafka
freeForm: true
)");
  ASSERT_TRUE(catalog) << catalog.error().message;
  const Value object =
      KedaObject("ScaledObject", Parsed("triggers: [{type: pigeon, metadata: {depth: '0', authModes: "
                                        "basic}}, {type: kafka, metadata: {a: b}}]"));
  EXPECT_EQ(Judge({object}, {}, *catalog).Brief(),
            "deny trigger-parameter-missing [0].metadata.loft; deny trigger-credential-missing "
            "[0].authenticationRef; "
            "deny trigger-target [0].metadata.depth");
  EXPECT_EQ(catalog->types().size(), ScalerCatalog::BuiltIn().types().size() + 1);
  EXPECT_EQ(ScalerCatalog::BuiltIn().Find("pigeon"), nullptr);
}

TEST(ScalerCatalog, ABadFileGetsItsLineAndCause) {
  const struct {
    std::string_view yaml;
    uint32_t line;
    std::string_view says;
  } cases[] = {
      {"", 0, "defines no scaler"},
      {"scalers: {}", 1, "needs `scaler: TYPE`"},
      {"scaler: a\n---\nscaler: a", 3, "defined twice"},
      {"scaler: a\nparamters: {}", 2, R"(scaler "a": unknown key "paramters"; did you mean "parameters"?)"},
      {"scaler: a\nparameters: [x]", 2, "not a list"},
      {"scaler: a\nparameters:\n  x: {type: itn}", 3, R"(did you mean "int"?)"},
      {"scaler: a\nparameters:\n  x: {from: [secret]}", 3, "unknown source"},
      {"scaler: a\nparameters:\n  x: {type: int, default: 1.5}", 3, "is not a whole number"},
      {"scaler: a\nparameters:\n  x: {language: promq}", 3, R"(did you mean "promql"?)"},
      {"scaler: a\npitfalls:\n  - {kind: short-window, because: b, fix: c}", 3,
       "needs when, because and fix"},
      {"scaler: a\nparameters:\n  x: {min: 1}", 3, "give it a type"},
      {"scaler: a\nparameters:\n  x: {target: true}", 3, "give it a type"},
      {"scaler: a\nparameters:\n  podIdentity: {}", 3, "reserved"},
      {"scaler: a\nconditions:\n  - requires: [x]", 3, "unknown parameter"},
      {"scaler: a\nconditions:\n  - when: [podIdentity]", 3, "a condition needs"},
      {"scaler: a\nconditions:\n  - requires: [podIdentity<1]", 3, "is not a term"},
      {"scaler: a\ninclude: [http-auth]\nconditions:\n  - requires: [method=post]", 4, "unknown value"},
      {"scaler: a\ninclude: [nothing]", 2, "unknown group"},
      {"scaler: a\ninclude: [g]\n---\ngroup: g\ninclude: [g]", 5, "include itself"},
      {"scaler: a\nsince: 2.3", 2, "2.14"},
      {"scaler: a\nsince: 2.20\nuntil: 2.19", 1, "later than"},
      {"scaler: a\nparameters:\n  x: {was: {until: 2.15, type: itn}}", 3, "unknown type"},
      {"scaler: a\nparameters:\n  x: {address: uri}", 3, "unknown address form"},
      {"scaler: a\ncheck: redis", 2, "needs the parameter"},
  };
  for (const auto& c : cases) {
    const auto catalog = ScalerCatalog::BuiltIn().ExtendedWith(c.yaml);
    ASSERT_FALSE(catalog) << c.yaml;
    EXPECT_EQ(catalog.error().position.line, c.line) << c.yaml;
    EXPECT_NE(catalog.error().message.find(c.says), std::string::npos) << catalog.error().message;
  }
}

}  // namespace
}  // namespace scalegate::triggers
