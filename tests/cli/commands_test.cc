#include <cstdlib>
#include <filesystem>
#include <random>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/text.h"
#include "document/yaml/yaml.h"
#include "policy/rule_table.h"
#include "report/diff.h"
#include "tests/cli/run.h"
#include "tests/support/scenario.h"

namespace scalegate::cli {
namespace {

std::string Binary() { return std::filesystem::absolute(e2e::ScalegateBinary()); }

// In the folder of samples, where `scalegate` is the built binary.
std::string Shell(const std::string& script) {
  return e2e::Execute({"bash", "-c",
                       "exec 2>&1; scalegate() { \"$0\" \"$@\"; }; cd tests/cli/samples; " + script,
                       Binary()})
      .out;
}

// With SCALEGATE_UPDATE_DOCS set, and run from the checkout's root, it rewrites the page.
TEST(Manual, ShowsRealOutput) {
  const std::string page = e2e::ReadText("docs/cli.md");
  std::string fresh;
  bool in_session = false;
  int commands = 0;
  for (const std::string_view line : Split(std::string_view(page).substr(0, page.size() - 1), '\n')) {
    const bool is_command = in_session && line.starts_with("$ ");
    if (line.starts_with("```")) in_session = line == "```console";
    if (!in_session || is_command || line.starts_with("```")) fresh.append(line).push_back('\n');
    if (is_command) fresh += Shell(std::string(line.substr(2)));
    commands += is_command ? 1 : 0;
  }
  EXPECT_GT(commands, 5);
  if (std::getenv("SCALEGATE_UPDATE_DOCS") != nullptr) return e2e::WriteText("docs/cli.md", fresh);
  EXPECT_EQ(report::UnifiedDiff({page}, {fresh}).hunks, "")
      << "to accept: SCALEGATE_UPDATE_DOCS=1 bazel-bin/tests/cli/commands_test";
}

TEST(Usage, MistakesAreNamed) {
  const std::pair<std::vector<std::string>, const char*> kCases[] = {
      {{}, "Usage: scalegate [OPTIONS] COMMAND"},
      {{"chekc"}, "did you mean \"check\"?"},
      {{"-n", "shop", "audit"}, "options follow the command"},
      {{"check"}, "check needs a PATH"},
      {{"check", "--outptu=json", "-"}, "did you mean --output?"},
      {{"check", "-f", "-"}, "name the files without it"},
      {{"check", "-o", "jsno", "-"}, "did you mean \"json\"?"},
      {{"check", "-", "--output"}, "--output needs a value"},
      {{"check", "--namespace=", "-"}, "\"\", but must be the name of a namespace"},
      {{"check", "--catalog", "absent.yaml", "-"}, "absent.yaml: cannot be read"},
      {{"check", "--", "--help"}, "--help: error: cannot be read"},
      {{"default", "--diff=maybe", "-"}, "true or false"},
      {{"check", "--keda-version=2.13", "-"}, "must be 2.14, 2.15, 2.16"},
      {{"audit", "shop"}, "does not expect \"shop\""},
      {{"audit", "--kubeconfig", "absent.yaml"}, "absent.yaml"},
      {{"why"}, "why needs a KIND/NAME"},
      {{"why", "deployment/"}, "one workload or scaler"},
      {{"why", "deploy/a", "deploy/b"}, "one workload or scaler"},
      {{"explain", "kafak"}, "did you mean \"kafka\"?"},
      {{"completion", "csh"}, "bash, zsh or fish"},
      {{"render", "-"}, "nothing to render"},
  };
  for (const auto& [words, cause] : kCases) {
    const e2e::Output output = Cli(words);
    EXPECT_EQ(output.status, 2) << cause;
    EXPECT_HAS(output.err, cause);
  }
}

TEST(Usage, TakesKubectlsSpellings) {
  for (const char* option : {"-ojson", "-o=json", "--output=json"}) {
    EXPECT_EQ(ToJson(*ParseJson(Cli({"check", "-o", "sarif", "-", option}).out)), R"({"findings":[]})")
        << option;
  }
  EXPECT_HAS(Cli({"default", "--diff=false", "-"}, Sample("hpa.yaml")).out, "kind: Horizontal");
}

TEST(Usage, WorksAsAKubectlPluginAndOnATerminal) {
  const e2e::TemporaryFolder folder;
  std::filesystem::create_symlink(Binary(), folder / "kubectl-scalegate");
  const std::string help = Shell("PATH=" + folder.path() + ":$PATH kubectl scalegate check --help");
  EXPECT_HAS(help, "Usage: kubectl scalegate check");
  EXPECT_HAS(help, "| kubectl scalegate check -n shop");
  const std::string on_terminal = " TERM=xterm script -qc \"$0 check hpa.yaml\" /dev/null";
  EXPECT_HAS(Shell("NO_COLOR=" + on_terminal), "\x1b[1;33mwarning:");
  EXPECT_HAS(Shell("NO_COLOR=1" + on_terminal), "13: warning:");
  EXPECT_EQ(Shell("scalegate --version >/dev/full; echo $?"),
            "scalegate: the output could not be written\n2\n");
}

TEST(Completion, OffersCommandsOptionsValuesAndPathsInBash) {
  const std::pair<const char*, const char*> kCases[] = {{"ch", "check"},
                                                        {"check --fa", "--fail-on"},
                                                        {"check -o s", "sarif"},
                                                        {"check --output = j", "json"},
                                                        {"check or", "orders.yaml"},
                                                        {"explain wrong-t", "wrong-type"},
                                                        {"audit -o p", "policyreport"}};
  for (const auto& [typed, offered] : kCases) {
    EXPECT_EQ(
        Shell(fmt::format("source <(scalegate completion bash); COMP_WORDS=(scalegate {}); "
                          "COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _scalegate; echo -n ${{COMPREPLY[*]}}",
                          typed)),
        offered);
  }
}

TEST(Explain, KnowsEveryRuleAndScaler) {
  const std::string index = Cli({"explain"}).out;
  for (const Rule* rule : policy::AllRules()) {
    EXPECT_HAS(index, rule->id);
    EXPECT_HAS(Cli({"explain", std::string(rule->id)}).out, "\nGood:\n  ");
  }
  EXPECT_HAS(Cli({"explain", "kafka"}).out, "bootstrapServers");
}

TEST(Default, KeepsStringsAndOtherManifestsAndConverges) {
  const std::string other =
      "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: '010', b: 'no', 'on': '', c: '1e3'}\n";
  const e2e::Output output = Cli({"default", "-"}, other + "---\n" + Sample("hello/func.yaml"));
  EXPECT_EQ(output.status, 0);
  const std::vector<Value> documents = *ParseYaml(output.out);
  EXPECT_TRUE(documents.at(0) == Yaml(other));
  EXPECT_EQ(documents.at(1)["spec"]["scale"]["max"].integer(), 10);
  EXPECT_EQ(Cli({"default", "-"}, output.out).out, output.out);
  EXPECT_EQ(Cli({"default", "--diff", "-"}, output.out).out, "");
}

TEST(Default, PrintsNothingUnlessEveryInputIsRead) {
  const e2e::Output output = Cli({"default", "-"}, Sample("hpa.yaml") + "---\n[");
  EXPECT_EQ(output.status, 2);
  EXPECT_EQ(output.out, "");
  EXPECT_EQ(Cli({"default", "-"}, Sample("orders.yaml")).status, 1);
}

TEST(Diff, PatchTurnsOneTextIntoTheOther) {
  std::mt19937 random(3);
  const e2e::TemporaryFolder folder;
  for (int round = 0; round < 30; ++round) {
    std::string before = "first\n";
    std::string after = before;
    for (int line = round == 0 ? 9000 : 60; line > 0; --line) {
      const std::string text = std::to_string(random() % 5) + "\n";
      if (random() % 10 != 0) before += text;
      if (random() % 10 != 0) after += text;
    }
    e2e::WriteText(folder / "file", before);
    report::DiffSide masked{before};
    for (int count = round; count > 0; --count) masked.masks[random() % 60] = "***";
    e2e::Must(
        e2e::Execute({"patch", "--fuzz=0", folder / "file"}, report::UnifiedDiff(masked, {after}).hunks));
    ASSERT_EQ(e2e::ReadText(folder / "file"), after);
  }
}

std::vector<Value> RenderKafka(const std::string& kafka) {
  const std::string volumes =
      "{run: {volumes: [{secret: outer, path: /etc}, {secret: inner, path: /etc/tls/}], kafka: ";
  Value file = Yaml(Sample("billing/func.yaml"));
  file = MergePatch(MergePatch(file, Yaml("run: {kafka: {tls: null, sasl: null}}")),
                    Yaml(volumes + kafka + "}}"));
  const e2e::Output output = Cli({"render", "-"}, ToYaml(file));
  EXPECT_EQ(output.status, 0) << output.err;
  EXPECT_LACKS(output.out, "hunter2");
  return *ParseYaml(output.out);
}

const Value& TriggerOf(const std::vector<Value>& objects) {
  return objects.at(objects.size() - 1)["spec"]["triggers"].At(0);
}

TEST(Render, TlsFollowsTheProtocol) {
  const std::vector<Value> objects = RenderKafka("{securityProtocol: SSL}");
  EXPECT_EQ(objects.size(), 1);
  EXPECT_EQ(TriggerOf(objects)["metadata"]["tls"].string(), "enable");
  EXPECT_TRUE(TriggerOf(objects)["authenticationRef"].is_null());
}

TEST(Render, MutualTlsCarriesCertAndKeyFromTheDirectParent) {
  const std::vector<Value> objects =
      RenderKafka("{securityProtocol: SSL, tls: {clientCert: /etc/tls/c.crt, clientKey: /etc/c.key}}");
  EXPECT_EQ(
      ToJson(objects.at(0)["spec"]["secretTargetRef"]),
      R"([{"parameter":"cert","name":"inner","key":"c.crt"},{"parameter":"key","name":"outer","key":"c.key"}])");
  EXPECT_EQ(TriggerOf(objects)["authenticationRef"]["name"].string(), "billing-kafka-auth");
}

TEST(Render, NoMechanismIsStillSaslAndLiteralsComeFromTheEnvironment) {
  const std::vector<Value> objects =
      RenderKafka("{securityProtocol: SASL_PLAINTEXT, sasl: {user: me, password: hunter2}}");
  EXPECT_EQ(TriggerOf(objects)["metadata"]["sasl"].string(), "plaintext");
  EXPECT_TRUE(TriggerOf(objects)["metadata"]["tls"].is_null());
  EXPECT_EQ(ToJson(objects.at(0)["spec"]["env"].At(1)),
            R"({"parameter":"password","name":"KAFKA_SASL_PASSWORD","containerName":"user-container"})");
}

TEST(Render, KeepsTheFunctionsLabels) {
  for (const char* sample : {"billing/func.yaml", "hello/func.yaml"}) {
    Value function =
        Yaml("{apiVersion: scalegate.dev/v1alpha1, kind: Function, metadata: {labels: {team: a}}}");
    const Value& spec = function.Set("spec", Yaml(Sample(sample)));
    const std::string name(spec["name"].string());
    function.FindMutable("metadata")->Set("name", name);
    const e2e::Output output = Cli({"render", "-"}, ToYaml(function));
    ASSERT_EQ(output.status, 0) << output.err;
    const std::vector<Value> objects = *ParseYaml(output.out);
    ASSERT_FALSE(objects.empty());
    for (const Value& object : objects) EXPECT_EQ(object["metadata"]["labels"]["team"].string(), "a");
  }
}

TEST(Render, PrintsNothingForADeniedFunction) {
  const e2e::Output output = Cli({"render", "-"}, Sample("hello/func.yaml") + "scale: {max: 0}\n");
  EXPECT_EQ(output.status, 1);
  EXPECT_EQ(output.out, "");
  EXPECT_HAS(output.err, "<stdin>:5:14: error:");
}

// A keda-deployed Function that is often valid, and often only just.
Value RandomFunction(std::mt19937& random) {
  const auto pick = [&](std::initializer_list<const char*> choices) {
    return std::string(std::data(choices)[random() % choices.size()]);
  };
  const auto number = [&] {
    return pick({"null", "null", "null", "null", "0", "1", "1", "7", "150", "2147483647", "2147483648"});
  };
  const auto credential = [&] { return pick({"literal", "'{{ secret:a:b }}'", "'{{configMap:a.b:c}}'"}); };
  std::string kafka = "null";
  std::string trigger = "type: http, targetValue: " + number();
  if (random() % 3 != 0) {
    const std::string protocol = pick({"null", "PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"});
    kafka =
        "{brokers: " + pick({"'a:9092'", "'a:1, b:2'", "a"}) + ", topic: " + pick({"t", "t", "'10'", "' '"});
    kafka += ", consumerGroup: " + pick({"g", "g", "'a b'", "' '"}) + ", securityProtocol: " + protocol;
    if (protocol.ends_with("SSL")) {
      kafka += ", tls: " + pick({"null", "{skipVerify: true}", "{caCert: /tls/ca}",
                                 "{clientCert: /tls/./c, clientKey: /tls/in/k}"});
    }
    if (protocol.starts_with("SASL")) {
      kafka += ", sasl: {mechanism: " + pick({"null", "''", "PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"});
      kafka += ", user: " + credential();
      kafka += ", password: " + credential() + "}";
    }
    kafka += "}";
    trigger = "type: kafka, lagThreshold: " + number();
    trigger += ", activationLagThreshold: " + number();
  }
  std::string text = "kind: Function\nmetadata: {name: " +
                     std::string(std::array{1, 6, 6, 44, 48, 49, 52, 57}[random() % 8], 'f') + "}\nspec:\n";
  text += "  runtime: " + pick({"go", "node", "c++"}) + "\n  domain: " + pick({"null", "example.com"}) + "\n";
  text += "  deploy: {labels: [{key: a, value: " + pick({"b", "null", "'{{ env:B }}'"}) +
          "}], annotations: {a: b}}\n";
  text += "  run: {volumes: [{secret: a, path: /tls}, {secret: b, path: /tls/in}], kafka: " + kafka +
          "}\n  scale:\n";
  for (const char* key : {"min", "max"}) text += fmt::format("    {}: {}\n", key, number());
  text += "    keda:\n      triggers: [{" + trigger + "}]\n";
  for (const char* key : {"pollingInterval", "cooldownPeriod"})
    text += fmt::format("      {}: {}\n", key, number());
  return OverBase(text).front();
}

TEST(Render, WhateverAValidFunctionRendersIsAdmitted) {
  std::mt19937 random(7);
  int valid = 0;
  for (int round = 0; round < 2000; ++round) {
    const std::string function = ToYaml(RandomFunction(random));
    const e2e::Output rendered = Cli({"render", "-"}, function);
    if (rendered.status == 1) continue;
    ++valid;
    ASSERT_EQ(rendered.status, 0) << function << rendered.err;
    const e2e::Output checked = Cli({"check", "-"}, function + "---\n" + rendered.out);
    ASSERT_EQ(checked.status, 0) << function << checked.out;
  }
  EXPECT_GT(valid, 200);
}

}  // namespace
}  // namespace scalegate::cli
