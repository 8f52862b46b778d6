#include "tests/support/fixture.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "admission/messages.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "base/wording.h"
#include "document/json/json.h"
#include "validation/rule_table.h"

namespace scalegate {
namespace {

constexpr auto kKeys =
    std::to_array<std::string_view>({"why", "source", "state", "old", "object", "patch", "admitted", "keda",
                                     "mode", "user", "time", "findings", "says", "neverSays", "defaults"});
constexpr std::array<std::string_view, 2> kModes = {"dry-run", "offline"};
constexpr std::array<std::string_view, 2> kUserKeys = {"username", "groups"};
constexpr std::array<std::string_view, 3> kSeverities = {"deny", "warn", "audit"};

// ReadFixtures catches this.
[[noreturn]] void Fail(const Value& where, std::string message) {
  throw Error{std::move(message), where.position()};
}

void RequireMap(const Value& value, std::string_view what) {
  if (!value.is_object()) Fail(value, fmt::format("{} must be a map, not {}", what, Describe(value.type())));
}

void RequireChoice(std::string_view word, std::span<const std::string_view> choices, std::string_view what,
                   Position position) {
  if (std::ranges::count(choices, word) > 0) return;
  throw Error{fmt::format("{} is not {}; {}", Quote(word), what, SuggestChoice(word, choices)), position};
}

// A list may be written as its only item.
std::span<const Value> Items(const Value& value) {
  return value.is_array() || value.is_null() ? value.items() : std::span(&value, 1);
}

std::vector<std::string> ReadTexts(const Value& list) {
  std::vector<std::string> texts;
  for (const Value& item : Items(list)) {
    if (item.string().empty()) Fail(item, "expected some text; put it in quotes");
    texts.emplace_back(item.string());
  }
  return texts;
}

std::vector<std::string> ReadFindings(const Value& list) {
  for (const Value& item : Items(list)) {
    const std::vector<std::string_view> words = Split(item.string(), ' ');
    if (words.size() < 3) Fail(item, R"(write a finding as "deny max-replicas spec.maxReplicaCount")");
    RequireChoice(words[0], kSeverities, "a severity", item.position());
    if (validation::FindRule(words[1]) == nullptr) {
      Fail(item, fmt::format("there is no rule {}; `scalegate explain` lists them", Quote(words[1])));
    }
  }
  return ReadTexts(list);
}

std::vector<KedaVersion> ReadReleases(const Value& list) {
  std::vector<KedaVersion> releases;
  for (const Value& item : Items(list)) {
    // YAML reads 2.20 as the number 2.2.
    const std::string text =
        item.number() ? fmt::format("{:.2f}", *item.number()) : std::string(item.string());
    if (text == "unknown") {
      releases.push_back(KedaVersion::Unknown());
    } else if (text == "newer") {
      releases.push_back({kNewestRelease, KedaVersion::Match::kNewer});
    } else if (text == "all") {
      for (const KedaRelease release : KnownReleases()) releases.push_back({release});
    } else {
      const std::vector<std::string_view> ends = Split(text, '-');
      const Result<KedaRelease> first = ParseRelease(ends.front()), last = ParseRelease(ends.back());
      if (!first || !last) Fail(item, (first ? last : first).error().message);
      if (*first > *last) Fail(item, "write the older release first");
      for (KedaRelease release = *first; release <= *last; release = Next(release))
        releases.push_back({release});
    }
  }
  if (releases.empty()) releases.emplace_back();
  return releases;
}

Value ReadUser(const Value& user) {
  if (user.is_null()) return Object{{"username", "someone"}, {"groups", Array{"system:authenticated"}}};
  RequireMap(user, "user");
  for (const Member& member : user.members()) RequireChoice(member.key, kUserKeys, "a key", member.position);
  return MergePatch(ReadUser(Value()), user);
}

// The AdmissionReview's `request`, as policy expressions see it.
Value RequestAttributes(const Fixture& fixture, Value user) {
  const ObjectKey key = KeyOf(fixture.objects.back());
  const KindInfo& info = Info(FindKind(key.group, key.kind).value());
  return Object{
      {"kind", Object{{"group", key.group}, {"version", info.version()}, {"kind", key.kind}}},
      {"resource", Object{{"group", key.group}, {"version", info.version()}, {"resource", info.plural}}},
      {"name", key.name},
      {"namespace", key.ns},
      {"operation", fixture.is_update ? "UPDATE" : "CREATE"},
      {"userInfo", std::move(user)},
      {"dryRun", fixture.options.dry_run}};
}

class CaseReader {
 public:
  CaseReader(std::span<const Value> bases, const ObjectFileReader& read_file)
      : bases_(bases), read_file_(read_file) {}

  Fixture Read(const Member& entry) {
    const Value& fields = entry.value;
    RequireMap(fields, "a case");
    for (const Member& member : fields.members()) RequireChoice(member.key, kKeys, "a key", member.position);
    Fixture fixture = {.name = entry.key,
                       .position = entry.position,
                       .is_update = !fields["old"].is_null(),
                       .releases = ReadReleases(fields["keda"]),
                       .findings = ReadFindings(fields["findings"]),
                       .says = ReadTexts(fields["says"]),
                       .never_says = ReadTexts(fields["neverSays"]),
                       .defaults = fields["defaults"]};
    if (!fixture.defaults.is_null()) RequireMap(fixture.defaults, "defaults");
    ReadOptions(fields, fixture);
    ReadObjects(fields, fixture);
    if (!fixture.options.offline)
      fixture.options.attributes = RequestAttributes(fixture, ReadUser(fields["user"]));
    return fixture;
  }

 private:
  static void ReadOptions(const Value& fields, Fixture& fixture) {
    fixture.options.keda = fixture.releases.front();
    const Value& mode = fields["mode"];
    if (!mode.is_null()) RequireChoice(mode.string(), kModes, "a mode", mode.position());
    fixture.options.dry_run = mode == "dry-run";
    fixture.options.offline = mode == "offline";
    if (const Value& time = fields["time"]; !time.is_null()) {
      const std::optional<WallTime> now = ParseTimestamp(time.string());
      if (!now) Fail(time, R"(write a time such as "2030-01-01T00:00:00Z")");
      fixture.options.now = *now;
    }
  }

  void ReadObjects(const Value& fields, Fixture& fixture) {
    const Value& patch = fields["patch"];
    if (fields["object"].is_null() == patch.is_null()) Fail(fields, "a case needs either object or patch");
    if (!patch.is_null() && !fixture.is_update) Fail(patch, "patch needs the old object that it applies to");
    const Value& admitted = fields["admitted"];
    if (!admitted.is_null() && !admitted.boolean()) Fail(admitted, "admitted must be true or false");

    const Value& written = fields[patch.is_null() ? "object" : "old"];
    const ObjectKey key = KeyOf(Complete(written, "default"));
    if (!FindJudgedKind(key.group, key.kind)) {
      Fail(written, fmt::format("scalegate does not judge the kind {}", Quote(key.kind)));
    }
    const std::string ns = key.ns.empty() ? "default" : key.ns;
    std::vector<Value>& objects = fixture.objects;
    const auto store = [&](Value object) {
      const ObjectKey stored = KeyOf(object);
      std::erase_if(objects, [&](const Value& other) { return KeyOf(other) == stored; });
      objects.push_back(std::move(object));
      if (admitted == true && FindJudgedKind(stored.group, stored.kind)) {
        objects.back() = Admit(objects, fixture.options).stored;
      }
    };
    for (const Value& base : bases_) {
      if (base["kind"] == "Namespace" || base["kind"] == "Deployment") store(InNamespace(base, ns));
    }
    for (const Value& item : Items(fields["state"])) {
      for (Value& object : ReadState(item, ns)) {
        if (KeyOf(object) == key)
          Fail(item, fmt::format("the state has {} itself; put it under old", key.ToString()));
        store(std::move(object));
      }
    }
    if (fixture.is_update) {
      store(Complete(fields["old"], ns));
      if (KeyOf(objects.back()) != key)
        Fail(fields["old"], "old must have the object's kind, namespace and name");
    }
    if (!patch.is_null()) RequireMap(patch, "patch");
    objects.push_back(patch.is_null() ? Complete(written, ns) : MergePatch(objects.back(), patch));
    if (KeyOf(objects.back()) != key) Fail(patch, "patch cannot change the kind, namespace or name");
  }

  std::vector<Value> ReadState(const Value& item, std::string_view ns) const {
    if (!item.is_string()) return {Complete(item, ns)};
    Result<std::vector<Value>> objects = read_file_(item.string());
    if (!objects) Fail(item, objects.error().message);
    for (Value& object : *objects) object = InNamespace(std::move(object), ns);
    return *std::move(objects);
  }

  Value Complete(const Value& written, std::string_view ns) const {
    RequireMap(written, "an object");
    const Value object = OverBase(bases_, written);
    if (object["apiVersion"].string().empty() || object["kind"].string().empty()) {
      Fail(written, "an object needs a kind, and an apiVersion unless base.yaml has that kind");
    }
    return InNamespace(object, ns);
  }

  static Value InNamespace(Value object, std::string_view ns) {
    const ObjectKey key = KeyOf(object);
    const std::optional<Kind> kind = FindKind(key.group, key.kind);
    const bool namespaced = kind ? Info(*kind).namespaced : key.kind != "CustomResourceDefinition";
    if (!namespaced || !key.ns.empty()) return object;
    return MergePatch(std::move(object), Object{{"metadata", Object{{"namespace", ns}}}});
  }

  std::span<const Value> bases_;
  const ObjectFileReader& read_file_;
};

// A stored map may have members that the case does not mention.
bool Matches(const Value& stored, const Value& expected) {
  if (expected.is_array())
    return stored.is_array() && std::ranges::equal(stored.items(), expected.items(), Matches);
  if (!expected.is_object()) return stored == expected;
  return stored.is_object() && std::ranges::all_of(expected.members(), [&](const Member& member) {
           return Matches(stored[member.key], member.value);
         });
}

std::vector<std::string> Compare(const Fixture& fixture, const Outcome& outcome) {
  std::vector<std::string> failures = outcome.skipped_policies;
  std::vector<std::string> missing = fixture.findings;
  const std::vector<std::string> found = outcome.Brief();
  for (size_t index = 0; index < found.size(); ++index) {
    if (const auto match = std::ranges::find(missing, found[index]); match != missing.end()) {
      missing.erase(match);
    } else {
      failures.push_back(
          fmt::format("unexpected: {} ({})", found[index], outcome.verdict.findings[index].message));
    }
  }
  for (const std::string& finding : missing) failures.push_back("missing: " + finding);

  const std::string text = outcome.Text();
  for (const std::string& phrase : fixture.says) {
    if (text.find(phrase) != text.npos) continue;
    failures.push_back(
        fmt::format("does not say {}, but: {}", Quote(phrase), text.empty() ? "nothing" : Trim(text)));
  }
  for (const std::string& phrase : fixture.never_says) {
    if (text.find(phrase) != text.npos) failures.push_back("says " + Quote(phrase));
  }
  for (const Member& expected : fixture.defaults.members()) {
    const Value& stored = ValueAt(outcome.stored, expected.key);
    if (Matches(stored, expected.value)) continue;
    failures.push_back(
        fmt::format("{} is stored as {}, not {}", expected.key, ToJson(stored), ToJson(expected.value)));
  }
  return failures;
}

}  // namespace

Result<std::vector<Fixture>> ReadFixtures(const Value& document, std::span<const Value> bases,
                                          const ObjectFileReader& read_file) {
  try {
    RequireMap(document, "a file of cases");
    std::vector<Fixture> fixtures;
    for (const Member& entry : document.members())
      fixtures.push_back(CaseReader(bases, read_file).Read(entry));
    return fixtures;
  } catch (Error& error) {
    return std::move(error);
  }
}

std::vector<std::string> RunFixture(const Fixture& fixture) {
  std::vector<std::string> failures;
  ScenarioOptions options = fixture.options;
  for (const KedaVersion release : fixture.releases) {
    options.keda = release;
    const std::string prefix =
        fixture.releases.size() > 1 ? fmt::format("KEDA {}: ", release.ToString()) : "";
    for (const std::string& failure : Compare(fixture, Admit(fixture.objects, options))) {
      failures.push_back(prefix + failure);
    }
  }
  return failures;
}

}  // namespace scalegate
