#include <algorithm>
#include <map>
#include <ostream>

#include <absl/strings/str_replace.h>
#include <fmt/core.h>

#include "base/place.h"
#include "base/text.h"
#include "base/version.h"
#include "base/wording.h"
#include "cluster/client/api_types.h"
#include "document/json/json.h"
#include "report/results.h"

namespace scalegate::report {
namespace {

// For formats that have one field for all of it.
std::string FullMessage(const ObjectKey& key, const PlacedFinding& placed) {
  const Finding& finding = placed.finding;
  return Printable(fmt::format(
      "{}{}: {}: {}{}{}{}{}{}", key.ToString(), !placed.place && !key.ns.empty() ? " in " + key.ns : "",
      finding.field.ToString(), finding.message, finding.fix.empty() ? "" : "; ", finding.fix,
      finding.policy.empty() ? "" : fmt::format(" (policy {})", Quote(finding.policy)),
      placed.rendered_with.empty()
          ? ""
          : fmt::format(" (rendered with {})", JoinList(placed.rendered_with, "and")),
      placed.value ? fmt::format(" (value at {})", FormatPlace(placed.value->file, placed.value->position))
                   : ""));
}

std::string_view Level(Severity severity, std::string_view mildest) {
  if (severity == Severity::kAudit) return mildest;
  return severity == Severity::kDeny ? "error" : "warning";
}

Value SarifArtifact(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  for (const std::string_view part : Split(path, '/')) uri += cluster::EscapeForUrl(part) + '/';
  uri.pop_back();
  return Object{{"uri", uri}};
}

Value JsonEdit(const PlacedFinding& placed) {
  Array replacements;
  for (const auto& [begin, end, text] : placed.replacements) {
    replacements.emplace_back(Object{{"line", begin.line},
                                     {"column", begin.column},
                                     {"endLine", end.line},
                                     {"endColumn", end.column},
                                     {"text", text}});
  }
  return replacements;
}

Value SarifLocation(const Place& place) {
  const Position position = place.position;
  Value location = Object{{"artifactLocation", SarifArtifact(place.file)}};
  if (position.line > 0)
    location.Set("region", Object{{"startLine", position.line}, {"startColumn", position.column}});
  return Object{{"physicalLocation", std::move(location)}};
}

// In a SARIF message, `{0}` is a placeholder and `[text](address)` a link.
Value Text(std::string_view text) {
  return Object{{"text", absl::StrReplaceAll(std::string(text), {{"](", "\\]("}, {"{", "{{"}, {"}", "}}"}})}};
}

Array Only(Value item) {
  Array list;
  list.push_back(std::move(item));
  return list;
}

Value SarifFix(std::string_view file, const PlacedFinding& placed) {
  Array replacements;
  for (const auto& [begin, end, text] : placed.replacements) {
    const Value region = Object{{"startLine", begin.line},
                                {"startColumn", begin.column},
                                {"endLine", end.line},
                                {"endColumn", end.column}};
    replacements.emplace_back(Object{{"deletedRegion", region}, {"insertedContent", Object{{"text", text}}}});
  }
  return Object{{"description", Text(placed.finding.fix)},
                {"artifactChanges", Only(Object{{"artifactLocation", SarifArtifact(file)},
                                                {"replacements", std::move(replacements)}})}};
}

Value SarifResult(const ObjectKey& key, const PlacedFinding& placed, size_t rule_index) {
  const Finding& finding = placed.finding;
  const std::string name = fmt::format("{}/{}/{}", key.ns, key.kind, key.name);
  // GitHub refuses a result without a file, so an object of a cluster gets a path that names it.
  Value location = SarifLocation(
      placed.place.value_or(Place{(key.ns.empty() ? "cluster" : "namespaces/") + name, {1, 1}}));
  location.Set("logicalLocations", Only(Object{{"fullyQualifiedName", name}, {"kind", "resource"}}));
  Value result = Object{{"ruleId", finding.rule->id},
                        {"ruleIndex", rule_index},
                        {"level", Level(finding.severity, "note")},
                        {"message", Text(FullMessage(key, placed))},
                        {"locations", Only(std::move(location))}};
  if (!placed.place) {
    // GitHub follows an alert from one upload to the next by this, and has no line to compute it from.
    const uint64_t digest = Digest(Array{name, finding.rule->id, finding.field.ToString(), finding.policy});
    result.Set("partialFingerprints", Object{{"primaryLocationLineHash", fmt::format("{:016x}:1", digest)}});
  } else if (!placed.replacements.empty()) {
    result.Set("fixes", Only(SarifFix(placed.place->file, placed)));
  }
  return result;
}

// A property of a workflow command also ends at a colon or a comma.
std::string EscapeForGithub(std::string_view text, bool is_property) {
  const std::string escaped = absl::StrReplaceAll(Printable(text), {{"%", "%25"}});
  return is_property ? absl::StrReplaceAll(escaped, {{":", "%3A"}, {",", "%2C"}}) : escaped;
}

void Annotate(std::ostream& out, std::string_view level, const std::optional<Place>& place,
              std::string_view title, std::string_view message) {
  out << "::" << level << ' ';
  if (place) out << "file=" << EscapeForGithub(place->file, true) << ',';
  if (place && place->position.line > 0)
    out << "line=" << place->position.line << ",col=" << place->position.column << ',';
  out << "title=" << EscapeForGithub(title, true) << "::" << EscapeForGithub(message, false) << '\n';
}

}  // namespace

Value JsonReport(const Results& results) {
  Value report = Object{{"findings", Array()}};
  Value& findings = *report.FindMutable("findings");
  for (const ObjectResult& object : results.objects) {
    for (const PlacedFinding& placed : object.findings) {
      const Finding& finding = placed.finding;
      const Place place = placed.place.value_or(Place());
      Value& entry = findings.Append(Object{{"rule", finding.rule->id},
                                            {"severity", Name(finding.severity)},
                                            {"field", finding.field.ToString()},
                                            {"message", finding.message},
                                            {"fix", finding.fix},
                                            {"file", place.file},
                                            {"line", place.position.line},
                                            {"column", place.position.column},
                                            {"kind", object.key.kind},
                                            {"name", object.key.name},
                                            {"namespace", object.key.ns}});
      if (!finding.policy.empty()) entry.Set("policy", finding.policy);
      if (!placed.rendered_with.empty())
        entry.Set("renderedWith", Array(placed.rendered_with.begin(), placed.rendered_with.end()));
      if (const std::optional<Place>& value = placed.value) {
        entry.Set("valueAt", Object{{"file", value->file},
                                    {"line", value->position.line},
                                    {"column", value->position.column}});
      }
      if (placed.fixable) entry.Set("fixable", true);
      if (!placed.replacements.empty()) entry.Set("edit", JsonEdit(placed));
    }
  }
  Array errors;
  for (const auto& [place, message] : results.errors) {
    errors.emplace_back(Object{{"message", message},
                               {"file", place.file},
                               {"line", place.position.line},
                               {"column", place.position.column}});
  }
  if (!errors.empty()) report.Set("errors", std::move(errors));
  return report;
}

Value SarifReport(const Results& results) {
  std::map<const Rule*, size_t> indices;
  Array rules;
  Array entries;
  for (const ObjectResult& object : results.objects) {
    for (const PlacedFinding& placed : object.findings) {
      const Rule& rule = *placed.finding.rule;
      const auto [index, is_new] = indices.emplace(&rule, rules.size());
      if (is_new) {
        rules.emplace_back(Object{{"id", rule.id},
                                  {"shortDescription", Text(rule.what)},
                                  {"fullDescription", Text(fmt::format("{} {}", rule.what, rule.why))},
                                  {"help", Text(rule.why)},
                                  {"defaultConfiguration", Object{{"level", Level(rule.severity, "note")}}}});
      }
      entries.push_back(SarifResult(object.key, placed, index->second));
    }
  }
  Array notifications;
  for (const auto& [place, message] : results.errors) {
    notifications.emplace_back(
        Object{{"level", "error"}, {"message", Text(message)}, {"locations", Only(SarifLocation(place))}});
  }
  Value sarif_run;
  sarif_run.Set(
      "tool",
      Object{{"driver", Object{{"name", "scalegate"}, {"version", kVersion}, {"rules", std::move(rules)}}}});
  sarif_run.Set("invocations", Only(Object{{"executionSuccessful", results.errors.empty()},
                                           {"toolExecutionNotifications", std::move(notifications)}}));
  sarif_run.Set("columnKind", "unicodeCodePoints");
  sarif_run.Set("results", std::move(entries));
  Value report = Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  report.Set("runs", Only(std::move(sarif_run)));
  return report;
}

void WriteGithubAnnotations(const Results& results, std::ostream& out) {
  for (const auto& [place, message] : results.errors) Annotate(out, "error", place, "scalegate", message);
  for (const ObjectResult& object : results.objects) {
    for (const PlacedFinding& placed : object.findings) {
      Annotate(out, Level(placed.finding.severity, "notice"), placed.place, placed.finding.rule->id,
               FullMessage(object.key, placed));
    }
  }
}

}  // namespace scalegate::report
