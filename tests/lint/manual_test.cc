#include "lint/manual/manual.h"

#include <gtest/gtest.h>

#include "tests/cli/run.h"
#include "validation/rule_set.h"
#include "validation/schema/shape.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::cli {
namespace {

const triggers::ScalerCatalog& Catalog() { return triggers::ScalerCatalog::BuiltIn(); }

void ExpectSentences(const validation::Shape& shape, lint::FieldEntry entry, const std::string& path) {
  for (const validation::Shape& element : shape.element) ExpectSentences(element, entry, path);
  EXPECT_TRUE(entry.sentence().ends_with('.')) << path << " needs a sentence in lint/manual/fields.yaml";
  for (const validation::Property& property : shape.properties)
    ExpectSentences(property.shape, entry[property.name], path + "." + property.name);
}

TEST(Manual, HasASentenceForEveryFieldOfTheScalerKinds) {
  for (const KindInfo& kind : JudgedKinds()) {
    if (!validation::kScalerKinds.Contains(kind.kind)) continue;
    ExpectSentences(*validation::FindShape(kind.kind, kind.api_version)->Find("spec"),
                    lint::FieldEntry::Of(kind.kind)["spec"], std::string(kind.name));
  }
}

TEST(Manual, HasASentenceForEveryScaler) {
  for (const std::string_view type : Catalog().types())
    EXPECT_TRUE(lint::ScalerSentence(type).ends_with('.'))
        << type << " needs an entry in lint/manual/scalers.yaml";
}

TEST(Manual, EveryPrintedExamplePassesCheckOnEveryReleaseThatHasTheScaler) {
  for (const KedaRelease release : KnownReleases()) {
    std::string examples;
    for (const std::string_view type : Catalog().types()) {
      if (!Catalog().Find(type, release)->releases.Contains(release)) continue;
      const std::string page = Cli({"explain", std::string(type), "--keda-version", Name(release)}).out;
      const std::string example = Replace(page.substr(page.rfind("\nExample\n") + 8), "\n  ", "\n");
      examples +=
          "---" + Replace(example, "\nmetadata:\n", "\nmetadata:\n  namespace: " + std::string(type) + "\n");
    }
    const e2e::Output output = Cli({"check", "-", "--keda-version", Name(release), "--fail-on",
                                    release >= kDefaultRelease ? "warn" : "deny"},
                                   examples);
    EXPECT_EQ(output.status, 0) << Name(release) << "\n" << output.out << output.err;
  }
}

TEST(Explain, FindsAFieldByTheEndOfItsPathAndAScalerByAPartOfItsType) {
  const std::pair<const char*, const char*> kCases[] = {
      {"cooldownPeriod", "ScaledObject.spec.cooldownPeriod (an integer)\n  Seconds from"},
      {"spec.triggers[0].metricType", "ScaledJob.spec.triggers.metricType"},
      {"fallback.behavior", "\"currentReplicas\""},
      {"scaledjob", "\n  rollout "},
      {"scale.max", "Function.spec.scale.max"},
      {"sqs", "aws-sqs-queue: Counts"},
      {"Prometheus", "prometheus: Reads"},
      {"streams", "\n  redis-streams "},
      {"lagThreshold", "kafka, liiklus"}};
  for (const auto& [topic, says] : kCases) EXPECT_HAS(Cli({"explain", topic}).out, says);
  EXPECT_HAS(Cli({"explain", "cooldownPeroid"}).err, "did you mean \"cooldownPeriod\"?");
}

TEST(Explain, ShowsNoExampleForAUsersOwnEntry) {
  const e2e::TemporaryFolder folder;
  e2e::WriteText(
      folder / "catalog.yaml",
      "scaler: kafka\nparameters: {beads: {required: true}}\n---\nscaler: abacus\nparameters: {rows: {}}\n");
  for (const char* type : {"kafka", "abacus"}) {
    const e2e::Output output = Cli({"explain", "--catalog", folder / "catalog.yaml", type});
    EXPECT_EQ(output.status, 0) << output.err;
    EXPECT_LACKS(output.out, "Example");
  }
  EXPECT_HAS(Cli({"explain", "--catalog", folder / "catalog.yaml"}).out, "\n  abacus");
  EXPECT_HAS(Cli({"schema", "--catalog", folder / "catalog.yaml"}).out, "\"beads\"");
}

}  // namespace
}  // namespace scalegate::cli
