#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "tests/cli/run.h"
#include "validation/triggers/catalog/catalog.h"
#include "validation/triggers/catalog/scaler_spec.h"

namespace scalegate::cli {
namespace {

const std::string kHead =
    "apiVersion: keda.sh/v1alpha1\nkind: ScaledObject\nmetadata: {name: a}\nspec:\n  scaleTargetRef: {name: "
    "a}\n  triggers:\n";

std::string AllOutputs(const std::string& text) {
  const e2e::TemporaryFolder folder;
  e2e::WriteText(folder / "app.yaml", text);
  std::string all;
  for (const char* option : {"-otext", "-ojson", "-osarif", "-ogithub", "--diff"}) {
    const e2e::Output output = Cli({"check", option, folder / "app.yaml"});
    all += output.out + output.err;
  }
  return all;
}

TEST(Masking, StarsACredentialHoweverItIsWritten) {
  for (const char* trigger :
       {"  - {type: redis, metadata: {address: 'a:1', listName: a, listLength: x, password: 987654}}",
        "  - type: redis\n    metadata:\n      address: a:1\n      password: \"a, 987654\"",
        "  - {type: rabbitmq, metadata: {host: 'amqp://me:987654@a', mode: x}}",
        "  - {type: mssql, metadata: {other: 'server=a;Password=987654;', targetValue: x}}",
        "  - type: redis\n    metadata:\n      password: 987654: a",
        "  - type: rabbitmq\n    metadata:\n      host: amqp://me:98//7 987654@a",
        "  - type: rabbitmq\n    metadata:\n      api_key: x987654",
        "  - type: rabbitmq\n    metadata:\n      pasword: x987654",
        "  - type: rabbitmq\n    metadata:\n      customHeaders: Authorization=Bearer 987654",
        "  - type: redis\n    metadata:\n      password: '{{987654'",
        "  - type: redis\n    metadata: {address: 'a:1', password: a,987654}",
        "  - type: redis\n    metadata: {address: 'a:1', password: {987654}}",
        "  - type: redis\n    metadata:\n      password: *987654",
        "  - type: redis\n    metadata:\n      password: !987654 a: b",
        "  - type: redis\n    metadata: {password: 'a, 987654: b', c",
        "  - type: redis\n    metadata:\n      key: |\n        a\n     987654\n        b",
        "  - type: redis\n    metdata: {key: x987654}",
        "  - type: redis\n    passwrod: x987654",
        "  - type: redis\n    metadata:\n      listLength: x  # The password was 987654.",
        "  - type: prometheus\n    metadata:\n      serverAddress: https://me:x987654",
        "  - {type: abacus, metadata: {beads: '987654'}}",
        "  - name: DB_PASSWORD\n    value: @987654"}) {
    const e2e::Output output = Cli({"check", "-"}, kHead + trigger);
    EXPECT_HAS(output.out + output.err, "**");
    EXPECT_LACKS(output.out + output.err, "987654");
  }
}

TEST(Masking, ShowsNoValueThatTheCatalogDoesNotKnowAsHarmless) {
  const triggers::ScalerCatalog& catalog = triggers::ScalerCatalog::BuiltIn();
  std::string text =
      "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {containers: "
      "[{name: a}]}}}}\n";
  for (const std::string_view type : catalog.types()) {
    text += fmt::format(
        "---\n{}  - type: {}\n    metadata:\n      passwrod: MadeUp\n      pin: 987\n      aFromEnv: "
        "MadeUp\n",
        kHead, type);
    for (const triggers::Parameter& parameter : catalog.Find(type)->parameters) {
      if (!parameter.secret && !parameter.sensitive) continue;
      text += fmt::format("      {0}: a://b:MadeUp\n      {0}FromEnv: MadeUp\n", parameter.name());
    }
  }
  const std::string all = AllOutputs(text);
  EXPECT_HAS(all, "passwrod: ******");
  for (const std::string_view line : Split(all, '\n')) {
    EXPECT_LACKS(line, "MadeUp");
    EXPECT_LACKS(line, "987 is");
    EXPECT_LACKS(line, "pin: 987");
  }
}

TEST(Masking, KeepsTheKeysAndPunctuationOfABrokenLine) {
  EXPECT_HAS(Cli({"check", "-"}, "data:\n  db: 987654: a\nkind: Secret\n").err, "2 |   db: ******: *\n");
  EXPECT_HAS(Cli({"check", "-"}, "a:\n- {type: cpu, metadata: {value: \"70\"}\n").err,
             "2 | - {type: ***, metadata: {value: \"**\"}\n");
}

TEST(Masking, ShowsWhatIsHarmless) {
  const std::string line =
      "  - {type: redis, metadata: {address: 'a:1', listLength: x, passwordFromEnv: REDIS_PASSWORD}}  # "
      "Jobs.";
  EXPECT_HAS(Cli({"check", "-"}, kHead + line).out, line);
  EXPECT_HAS(Cli({"check", "-"}, "---# Orders.\n" + kHead + line).out, line);
}

TEST(Masking, ADiffLeavesMaskedContextOutAndStillApplies) {
  const e2e::TemporaryFolder folder;
  const std::string file = folder / "app.yaml";
  const std::string text =
      kHead +
      "  - type: redis\n    metadata:\n      # password: MadeUp\n      address: a:1\n      listName: a\n"
      "      listLength: 5\n      databaseIndex: '1'\n      password: MadeUp\n      activationListLength: 1\n"
      "---\nstringData: {name: MadeUp}\napiVersion: v1\nkind: Secret\n";
  e2e::WriteText(file, text);
  const std::string diff = Cli({"check", "--diff", file}).out;
  EXPECT_LACKS(diff, "MadeUp");
  EXPECT_HAS(diff, "databaseIndex");
  e2e::Must(e2e::Execute({"patch", "--fuzz=0", file}, diff));
  EXPECT_EQ(e2e::ReadText(file),
            Replace(Replace(text, "Length: 5", "Length: \"5\""), "Length: 1", "Length: \"1\""));
}

TEST(Masking, PatchSkipsADiffWhoseChangesAreMasked) {
  const e2e::TemporaryFolder folder;
  const std::string file = folder / "app.yaml";
  const std::string text =
      kHead +
      "  - type: redis\n    metadata:\n      address: a:1\n      listName: a\n      passwrod: MadeUp\n";
  e2e::WriteText(file, text);
  const e2e::Output output = Cli({"check", "--diff", file});
  EXPECT_HAS(output.out, "# -      passwrod: ******\n# +      password: ******\n");
  EXPECT_HAS(output.err, "only --fix can apply it");
  e2e::Execute({"patch", "--fuzz=0", file}, output.out);
  EXPECT_EQ(e2e::ReadText(file), text);
}

TEST(Masking, NoOutputCarriesWhatATerminalOrARunnerObeys) {
  const std::string value = "\u009b2J \u202e ##[error] ##vso[task.complete]";
  const std::string text =
      kHead +
      "  - type: cpu\n    name: \"\u202e ##[error]\"\n    metricType: Utilisation\n    metadata:\n"
      "      value: \"\\x9b2J \u202e ##[error] ##vso[task.complete]\"\n      \"\\x9b##[error]\": a\n";
  const std::string removed =
      Replace(kHead, "ScaledObject", "ScaledJob") + "  - type: cron\n    metricType: '##[error]'\n";
  const std::string all =
      AllOutputs(removed) + AllOutputs(text) + AllOutputs(Replace(text, "Utilisation", "Utilization"));
  for (const char* obeyed : {"\u009b", "\u202e", "##[", "##vso["}) EXPECT_LACKS(all, obeyed);
  EXPECT_EQ(ParseJson(ToIndentedJson(value))->string(), value);
}

TEST(Masking, ADiffLeavesOutALineThatHasLostItsColon) {
  EXPECT_LACKS(AllOutputs(kHead + "  - type: redis\n    metadata:\n      listName: a\n        password "
                                  "MadeUp\n      listLength: 5\n"),
               "MadeUp");
}

TEST(Masking, NoMessageQuotesALineThatHasJoinedTheValueAboveIt) {
  const std::string redis = kHead + "  - type: redis\n    metadata:\n      address: a:1\n      listName: a\n";
  for (const char* lines :
       {"listLength: 5\n        password MadeUp", "listLength: 5\n\n        pw MadeUp",
        "enableTLS: true\n        password:MadeUp", "listLength: '5\n        token: MadeUp'",
        "listLength: |\n        5\n        password: MadeUp\n      databaseIndex: 1"}) {
    const std::string all = AllOutputs(redis + "      " + lines + "\n");
    EXPECT_HAS(all, " ...\" is not a");
    EXPECT_LACKS(all, "MadeUp");
  }
  EXPECT_HAS(AllOutputs(redis + "      listLength: 5\n        pw MadeUp\n"), "goes on in the next line");
  EXPECT_LACKS(AllOutputs(kHead + "  - type: redis\n      pw MadeUp\n    metadata: {}\n"), "MadeUp");
  EXPECT_LACKS(AllOutputs(redis + "    authenticationRef: {name: 'amqp://me:MadeUp@a'}\n"), "MadeUp");
}

TEST(Masking, NoOutputShowsAValueThatHasBecomeAKey) {
  const std::string redis = kHead + "  - type: redis\n    metadata:\n      address: a:1\n      listName: a\n";
  for (const char* line :
       {"      password MadeUp: MadeUp", "      pw MadeUp: 987654", "      password:MadeUp: x",
        "      password=MadeUp: x", "      password\tMadeUp: x", "      password 'a MadeUp: MadeUp'",
        "      \"pw MadeUp\": [MadeUp]", "      pw MadeUp: x\n      pw MadeUp: y", "    pw MadeUp: MadeUp",
        "  pw MadeUp: 987654", "  - {type: cron, metadata: {pw MadeUp: MadeUp}}"}) {
    const std::string all = AllOutputs(redis + line + "\n");
    EXPECT_HAS(all, "******");
    EXPECT_LACKS(all, "MadeUp");
    EXPECT_LACKS(all, "987654");
  }
  const std::string all = AllOutputs(redis + "      password x: y\n");
  EXPECT_HAS(all, "metadata[password ...]");
  EXPECT_HAS(all, "password *: *");
  EXPECT_LACKS(all, "[--fix]");
  EXPECT_LACKS(AllOutputs(Replace(redis, "{name: a}", "{name: a, annotations: {token=MadeUp: x}}")),
               "MadeUp");
}

TEST(Masking, AKeyThatIsOnlySplitByASpaceIsStillFixed) {
  const e2e::TemporaryFolder folder;
  const std::string file = folder / "app.yaml";
  const std::string redis = kHead + "  - type: redis\n    metadata:\n      address: a:1\n      listName: a\n";
  e2e::WriteText(file, redis + "      list length: '5'\n");
  Cli({"check", "--fix", file});
  EXPECT_EQ(e2e::ReadText(file), redis + "      listLength: '5'\n");
}

}  // namespace
}  // namespace scalegate::cli
