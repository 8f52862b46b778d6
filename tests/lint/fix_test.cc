#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <set>

#include <fcntl.h>
#include <fmt/core.h>
#include <grp.h>
#include <gtest/gtest.h>
#include <linux/capability.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/text.h"
#include "document/yaml/yaml.h"
#include "lint/fix/files.h"
#include "lint/fix/splice.h"
#include "lint/input/encoding.h"
#include "lint/input/source.h"
#include "tests/cli/run.h"
#include "tests/support/all_fixtures.h"
#include "validation/triggers/catalog/catalog.h"

namespace scalegate::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBroken = R"(apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}   # Named after the Deployment.
spec:
  scaleTargetRef: {name: orders}
  maxReplicasCount: '20'
  restoreToOriginalReplicaCount: true  # After a test.
  advanced:
    horizontalPodAutoscalerConfig: {name: orders}
  triggers:
    # Lag decides.
    - type: kafka
      metadata:
        bootstrapServers: kafka.example.com:9092
        consumerGroup: orders
        topic: orders
        lagThreshold: 50  # Per replica, café.
        offsetResetPolicy: earlist
)";

constexpr const char* kFixed = R"(apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {name: orders}   # Named after the Deployment.
spec:
  scaleTargetRef: {name: orders}
  maxReplicaCount: 20
  advanced:
    horizontalPodAutoscalerConfig: {name: orders}
    restoreToOriginalReplicaCount: true  # After a test.
  triggers:
    # Lag decides.
    - type: kafka
      metadata:
        bootstrapServers: kafka.example.com:9092
        consumerGroup: orders
        topic: orders
        lagThreshold: "50"  # Per replica, café.
        offsetResetPolicy: earliest
)";

class Fix : public testing::Test {
 protected:
  // Writes the file, checks it with these options, and returns what it then holds.
  std::string Run(const std::string& bytes, std::vector<std::string> options = {"--fix"}) {
    e2e::WriteText(file_, bytes);
    options.insert(options.begin(), {"check", file_});
    output_ = Cli(options);
    return e2e::ReadText(file_);
  }

  Value Findings(const std::string& bytes, const std::string& release = "2.20") {
    Run(bytes, {"-o", "json", "--keda-version", release});
    return (*ParseJson(output_.out))["findings"];
  }

  const e2e::TemporaryFolder folder_;
  std::string file_ = folder_ / "orders.yaml";
  e2e::Output output_;
};

TEST_F(Fix, KeepsHowTheFileIsSaved) {
  using Save = std::string (*)(const std::string&);
  for (const Save save : std::initializer_list<Save>{
           [](const std::string& text) { return text; },
           [](const std::string& text) { return text.substr(0, text.size() - 1); },
           [](const std::string& text) { return "\xEF\xBB\xBF" + Replace(text, "\n", "\r\n"); },
           [](const std::string& text) { return Replace(text, "\n", "\r"); },
           [](const std::string& text) { return Replace(text, "orders\n", "orders\r\n"); },
           [](const std::string& text) { return "# \uFFFD\n" + Replace(text, "é", "\uFFFD"); },
           [](const std::string& text) { return lint::FromUtf8(Replace(text, "\n", "\r\n"), "\xFF\xFE"); },
           [](const std::string& text) { return lint::FromUtf8(text, "\xFE\xFF"); },
           [](const std::string& text) { return "---\n" + text + "# End.\n...\n---\n# Nothing.\n"; },
           [](const std::string& text) {
             return "apiVersion: v1\nkind: List\nitems:\n- " + Replace(text, "\n", "\n  ") +
                    "\nmetadata: {}\n";
           }}) {
    EXPECT_EQ(Run(save(kBroken)), save(kFixed));
    EXPECT_EQ(output_.status, 0) << output_.out;
    EXPECT_HAS(output_.err, "fixed 5 findings in 1 file");
  }
}

TEST_F(Fix, LeavesAFileWithInvalidBytes) {
  const std::string latin1 = Replace(kBroken, "é", "\xE9");
  EXPECT_EQ(Run(latin1), latin1);
  EXPECT_HAS(output_.err, "which has bytes that are not UTF-8");
}

TEST_F(Fix, LeavesAFileThatChangedSinceItWasChecked) {
  e2e::WriteText(file_, kBroken);
  std::istringstream no_input;
  const lint::LoadOptions options{.mode = lint::LoadMode::kAsApplied};
  const lint::Fixes fixes = lint::FixSources(lint::LoadManifests({&file_, 1}, options, no_input), options,
                                             {triggers::ScalerCatalog::BuiltIn()});
  EXPECT_EQ(lint::EncodeFix(file_, fixes.files.at(file_))->after, kFixed);
  e2e::WriteText(file_, std::string(kBroken) + "# Saved meanwhile.\n");
  EXPECT_EQ(lint::EncodeFix(file_, fixes.files.at(file_)).error().message,
            "has changed since it was checked");
}

TEST_F(Fix, KeepsJsonAsJson) {
  const auto tabbed = [](const Value& object) { return Replace(ToIndentedJson(object), "  ", "\t"); };
  for (const std::string& text : {ToJson(Yaml(kBroken)), tabbed(Yaml(kBroken))}) {
    const Result<Value> fixed = ParseJson(Run(text));
    ASSERT_TRUE(fixed) << fixed.error().message;
    EXPECT_TRUE(*fixed == Yaml(kFixed)) << ToJson(*fixed);
  }
}

TEST_F(Fix, EditsAFuncYamlWhereItIsWritten) {
  file_ = folder_ / "func.yaml";
  const std::string head = Sample("hello/func.yaml");
  EXPECT_EQ(Run(head + "run:\n  envs:\n  - name: A\n    vaule: 1.10\n"),
            head + "run:\n  envs:\n  - name: A\n    value: 1.10\n");
}

TEST_F(Fix, LeavesAnObjectThatFixingWouldGetDenied) {
  const std::string works = Replace(kFixed, "lagThreshold: \"50\"", "lagTreshold: many");
  EXPECT_EQ(Run(works), works);
  EXPECT_EQ(output_.status, 0);
  EXPECT_HAS(output_.err, "did not fix ScaledObject \"orders\"");
}

TEST_F(Fix, LeavesWhatAnAnchorShares) {
  const std::string shared =
      Replace(Replace(kFixed, "      metadata:", "      metadata: &kafka"), "\"50\"", "50");
  EXPECT_EQ(Run(shared), shared);
  EXPECT_EQ(output_.status, 1);
  EXPECT_LACKS(output_.out, "--fix");
}

TEST_F(Fix, WritesThroughALinkAndKeepsTheMode) {
  const std::string target = folder_ / "target";
  e2e::WriteText(target, "");
  fs::permissions(target, fs::perms(0640));
  fs::create_symlink(target, file_);
  EXPECT_EQ(Run(kBroken), kFixed);
  EXPECT_TRUE(fs::is_symlink(file_));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms(0640));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 2);
}

TEST_F(Fix, LeavesAFileWithOtherHardLinks) {
  e2e::WriteText(file_, "");
  fs::create_hard_link(file_, folder_ / "link");
  EXPECT_EQ(Run(kBroken), kBroken);
  EXPECT_EQ(output_.status, 2);
  EXPECT_HAS(output_.err, "has other hard links");
}

// The signal of the limit on file size arrives while the temporary file is being written.
TEST_F(Fix, LeavesNoTemporaryFileWhenASignalEndsIt) {
  e2e::WriteText(file_, kBroken);
  EXPECT_EXIT(
      {
        const rlimit none{};
        setrlimit(RLIMIT_CORE, &none);
        setrlimit(RLIMIT_FSIZE, &none);
        Cli({"check", "--fix", file_});
      },
      testing::KilledBySignal(SIGXFSZ), "");
  EXPECT_EQ(e2e::ReadText(file_), kBroken);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

// The kernel sends the signal as the temporary file is created.
TEST_F(Fix, FinishesTheFileWhenInterrupted) {
  e2e::WriteText(file_, kBroken);
  EXPECT_EXIT(
      {
        std::signal(SIGINT, SIG_DFL);  // A shell's background job ignores it.
        const int folder = open(folder_.path().c_str(), O_RDONLY);
        fcntl(folder, F_SETSIG, SIGINT);
        if (fcntl(folder, F_NOTIFY, DN_CREATE) == 0) Cli({"check", "--fix", file_});
      },
      testing::KilledBySignal(SIGINT), "");
  EXPECT_EQ(e2e::ReadText(file_), kFixed);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

// Makes root an ordinary member of one group, as far as giving files away goes.
bool BecomeMemberOf(gid_t group) {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> capabilities{};
  if (setgroups(1, &group) != 0 || syscall(SYS_capget, &header, capabilities.data()) != 0) return false;
  capabilities[0].effective &= ~(1U << CAP_CHOWN);
  return syscall(SYS_capset, &header, capabilities.data()) == 0;
}

TEST_F(Fix, KeepsTheGroupOrLeavesTheFile) {
  constexpr uid_t kUser = 4001;
  constexpr gid_t kGroup = 4002;
  e2e::WriteText(file_, kBroken);
  if (geteuid() != 0 || chown(file_.c_str(), kUser, kGroup) != 0)
    GTEST_SKIP() << "only root can give a file away";
  const auto owners = [&] {
    struct stat status {};
    stat(file_.c_str(), &status);
    return std::pair(status.st_uid, status.st_gid);
  };
  EXPECT_EQ(Run(kBroken), kFixed);
  EXPECT_EQ(owners(), std::pair(kUser, kGroup));

  const auto fix_as_member_of = [&](gid_t group) {
    if (!BecomeMemberOf(group)) std::abort();
    Run(kBroken);
    fmt::print(stderr, "{}", output_.err);
    _exit(output_.status);
  };
  EXPECT_EXIT(fix_as_member_of(kGroup + 1), testing::ExitedWithCode(2), "would lose that group");
  EXPECT_EQ(e2e::ReadText(file_), kBroken);
  EXPECT_EXIT(fix_as_member_of(kGroup), testing::ExitedWithCode(0), "");
  EXPECT_EQ(e2e::ReadText(file_), kFixed);
  EXPECT_EQ(owners().second, kGroup);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path()), {}), 1);
}

TEST_F(Fix, RefusesStandardInput) {
  const e2e::Output output = Cli({"check", "--fix", "-"}, kBroken);
  EXPECT_EQ(output.status, 2);
  EXPECT_HAS(output.err, "take files and folders");
}

TEST_F(Fix, PrintsADiffThatPatchApplies) {
  const auto save = [](const std::string& text) {
    return Replace(text.substr(0, text.size() - 1), "\n", "\r\n");
  };
  EXPECT_EQ(Run(save(kBroken), {"--diff"}), save(kBroken));
  EXPECT_EQ(output_.status, 1);
  e2e::Must(e2e::Execute({"patch", "--binary", "--fuzz=0", file_}, output_.out));
  EXPECT_EQ(e2e::ReadText(file_), save(kFixed));
}

TEST_F(Fix, ReportsCarryEditsThatAnotherToolCanApply) {
  const std::string broken = Replace(Replace(kFixed, "\"50\"", "50"), "earliest", "earlist");
  const lint::Source source("", broken);
  const auto offset = [&](const Value& line, const Value& column) -> size_t {
    const Position position{static_cast<uint32_t>(*line.integer()), static_cast<uint32_t>(*column.integer())};
    return source.From(position).data() - source.text().data();
  };
  const auto applied = [&](std::vector<lint::Splice> splices) {
    std::ranges::sort(splices, {}, &lint::Splice::begin);
    return lint::ApplySplices(broken, splices);
  };
  Run(broken, {});
  EXPECT_HAS(output_.out, "put it in quotes [--fix]");
  EXPECT_HAS(output_.out, "To fix 2 findings");

  std::vector<lint::Splice> splices;
  const Value findings = Findings(broken);
  for (const Value& finding : findings.items()) {
    for (const Value& each : finding["edit"].items()) {
      splices.push_back({offset(each["line"], each["column"]), offset(each["endLine"], each["endColumn"]),
                         std::string(each["text"].string())});
    }
  }
  EXPECT_EQ(applied(std::exchange(splices, {})), kFixed);

  Run(broken, {"-o", "sarif"});
  const Value sarif = *ParseJson(output_.out);
  for (const Value& result : sarif["runs"].At(0)["results"].items()) {
    for (const Value& each : result["fixes"].At(0)["artifactChanges"].At(0)["replacements"].items()) {
      const Value& region = each["deletedRegion"];
      splices.push_back({offset(region["startLine"], region["startColumn"]),
                         offset(region["endLine"], region["endColumn"]),
                         std::string(each["insertedContent"]["text"].string())});
    }
  }
  EXPECT_EQ(applied(splices), kFixed);
}

TEST_F(Fix, ReportsRepeatNoCredential) {
  const std::string text =
      Replace(kFixed, "  advanced:", "  behavior: {scaleUp: {password: x987654}}\n  advanced:");
  EXPECT_EQ(Findings(text).At(0)["fixable"].boolean(), true);
  EXPECT_LACKS(output_.out, "987654");
}

std::multiset<std::string> RulesOf(const Value& findings) {
  std::multiset<std::string> rules;
  for (const Value& finding : findings.items()) rules.emplace(finding["rule"].string());
  return rules;
}

// Each line gets its number in a comment, where it can have one.
std::string WithComments(const std::vector<Value>& objects) {
  std::string text;
  for (const Value& object : objects) {
    const std::string yaml = ToYaml(object);
    text += "---\n";
    for (const std::string_view line : Split(Trim(yaml), '\n')) {
      const bool in_block = yaml.find(": |") != std::string::npos;
      text += fmt::format("{}{}\n", line, in_block ? "" : fmt::format("  # line {}.", text.size()));
    }
  }
  return text;
}

TEST_F(Fix, OnEveryFixtureConvergesAddsNoFindingAndChangesNoOtherLine) {
  int fixed_count = 0;
  for (const Fixture& fixture : AllFixtures()) {
    SCOPED_TRACE(fixture.name);
    const std::string release = Name(fixture.releases.back().release);
    const std::string text = WithComments(fixture.objects);
    const Value before = Findings(text, release);
    if (std::ranges::none_of(before.items(), [](const Value& each) { return each["fixable"] == true; }))
      continue;
    const std::string fixed = Run(text, {"--fix", "--keda-version", release});

    ++fixed_count;
    EXPECT_NE(fixed, text);
    EXPECT_EQ(Run(fixed, {"--fix", "--keda-version", release}), fixed);
    const Value after = Findings(fixed, release);
    // That one has a second fault on purpose, which only fixing the first can show.
    if (fixture.name != "an unknown deployer hides what depends on it") {
      EXPECT_LT(after.items().size(), before.items().size()) << fixed;
      EXPECT_TRUE(std::ranges::includes(RulesOf(before), RulesOf(after))) << fixed << ToJson(after);
    }

    // A line may change only if a finding is on it, or an edit starts or ends on it, or between.
    std::set<int64_t> edited;
    for (const Value& finding : before.items()) {
      edited.insert(*finding["line"].integer());
      for (const Value& each : finding["edit"].items()) {
        for (int64_t line = *each["line"].integer(); line <= each["endLine"].integer(); ++line)
          edited.insert(line);
      }
    }
    size_t reached = 0;
    int64_t number = 0;
    for (const std::string_view line : Split(text, '\n')) {
      if (edited.contains(++number)) {
        EXPECT_HAS(fixed, line.substr(std::min(line.size(), line.rfind("# line "))));
      } else {
        reached = fixed.find(line, reached);
        ASSERT_NE(reached, std::string::npos) << line << "\n" << fixed;
      }
    }
  }
  EXPECT_GE(fixed_count, 10);
}

}  // namespace
}  // namespace scalegate::cli
