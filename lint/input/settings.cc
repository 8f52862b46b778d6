#include "lint/input/settings.h"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/yaml/yaml.h"
#include "lint/input/source.h"
#include "policy/rule_table.h"

namespace scalegate::lint {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kKeys[] = {"kedaVersion", "exclude", "rules",     "policies",
                                      "catalogs",    "render",  "helmValues"};

// Paths are joined to `folder`, and an empty one keeps the texts as they are.
std::optional<Error> ReadList(const Member& list, const fs::path& folder, std::vector<std::string>& into) {
  const Value& value = list.value;
  for (const Value& item : value.is_array() ? value.items() : std::span(&value, 1)) {
    if (item.string().empty()) return Error{list.key + " must be a list of paths", item.position()};
    into.push_back(folder.empty() ? fs::path(item.string()) : (folder / item.string()).lexically_normal());
  }
  return std::nullopt;
}

std::optional<Error> ReadRelease(const Value& value, const Source& source, ProjectSettings& settings) {
  // Unquoted, 2.20 is the number 2.2.
  const std::string_view written = source.From(value.position());
  const Result<KedaRelease> release =
      ParseRelease(value.is_string() ? value.string() : written.substr(0, written.find_first_of(" \t,}")));
  if (!release) return Error{release.error().message, value.position()};
  settings.keda = *release;
  return std::nullopt;
}

std::optional<Error> ReadHelmValues(const Value& charts, const fs::path& folder, RenderSettings& settings) {
  if (!charts.is_object())
    return Error{"helmValues must map each chart's folder to values files", charts.position()};
  for (const Member& chart : charts.members()) {
    for (const Value& set : chart.value.is_array() ? chart.value.items() : std::span(&chart.value, 1)) {
      ChartValues& values = settings.helm_values.emplace_back();
      values.chart = (folder / chart.key).lexically_normal();
      if (std::optional<Error> error = ReadList({chart.key, set}, folder, values.files)) return error;
    }
  }
  return std::nullopt;
}

std::optional<Error> ReadSetting(const Member& member, const Source& source, ProjectSettings& settings) {
  if (std::ranges::count(kKeys, member.key) == 0) {
    return Error{fmt::format("{} is not a setting; {}", Quote(member.key), SuggestChoice(member.key, kKeys)),
                 member.position};
  }
  if (member.value.is_null()) return std::nullopt;
  const fs::path folder = ParentPath(source.name());
  if (member.key == "kedaVersion") return ReadRelease(member.value, source, settings);
  if (member.key == "exclude") return ReadList(member, "", settings.excludes.patterns);
  if (member.key == "policies") return ReadList(member, folder, settings.policies);
  if (member.key == "catalogs") return ReadList(member, folder, settings.catalogs);
  if (member.key == "helmValues") return ReadHelmValues(member.value, folder, settings.render);
  if (member.key == "render") {
    if (!member.value.boolean()) return Error{"render must be true or false", member.value.position()};
    settings.render.enabled = *member.value.boolean();
    return std::nullopt;
  }
  if (!member.value.is_object())
    return Error{"rules must map each rule to deny, warn or ignore", member.value.position()};
  for (const Member& rule : member.value.members()) {
    if (const std::optional<Error> error = SetSeverity(rule.key, rule.value.string(), settings.severities))
      return Error{error->message, rule.position};
  }
  return std::nullopt;
}

Result<ProjectSettings> ReadSettings(const std::string& file) {
  Result<std::string> text = ReadTextFile(file);
  if (!text) return text.error();
  Result<ProjectSettings> settings = ParseSettings(Source(file, *std::move(text)));
  if (settings) settings->excludes.root = CanonicalPath(fs::absolute(file).parent_path());
  return settings;
}

}  // namespace

Result<ProjectSettings> ParseSettings(const Source& source) {
  const Result<std::vector<Value>> documents = ParseYaml(source.text());
  if (!documents) return documents.error();
  ProjectSettings settings;
  for (const Value& document : *documents) {
    if (!document.is_object()) return Error{"the settings must be a map", document.position()};
    for (const Member& member : document.members()) {
      if (const std::optional<Error> error = ReadSetting(member, source, settings)) return *error;
    }
  }
  return settings;
}

std::string FindSettingsFile(const std::string& path) {
  std::error_code ignored;
  for (fs::path folder = fs::weakly_canonical(fs::absolute(path, ignored), ignored);;
       folder = folder.parent_path()) {
    if (const fs::path file = folder / ".scalegate.yaml"; fs::exists(file, ignored)) return DisplayName(file);
    if (folder == folder.parent_path()) return "";
  }
}

Result<ProjectSettings> ReadSettingsFile(const std::string& file) {
  Result<ProjectSettings> settings = ReadSettings(file);
  if (settings) return settings;
  return Error{FormatPlace(file, settings.error().position) + ": " + settings.error().message};
}

Result<const Rule*> ParseRuleId(std::string_view id) {
  if (const Rule* rule = policy::FindRule(id)) return rule;
  std::vector<std::string_view> ids;
  for (const Rule* rule : policy::AllRules()) ids.push_back(rule->id);
  const std::optional<std::string_view> meant = NearestMatch(id, ids);
  return Error{
      fmt::format("{} is not a rule; {}", Quote(id),
                  meant ? fmt::format("did you mean {}?", Quote(*meant)) : "`scalegate explain` lists them")};
}

std::optional<Error> SetSeverity(std::string_view id, std::string_view severity, Severities& severities) {
  const Result<const Rule*> rule = ParseRuleId(id);
  if (!rule) return rule.error();
  // A ScalingPolicy spells these with a capital.
  const std::string word = Lower(severity);
  if (word != "deny" && word != "warn" && word != "ignore")
    return Error{fmt::format("the severity of {} must be deny, warn or ignore", id)};
  severities[*rule] =
      word == "ignore" ? std::nullopt : std::optional(word == "deny" ? Severity::kDeny : Severity::kWarn);
  return std::nullopt;
}

}  // namespace scalegate::lint
