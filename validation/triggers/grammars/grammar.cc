#include "validation/triggers/grammars/grammar.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/duration.h"
#include "base/go_values.h"
#include "base/quantity.h"
#include "base/text.h"
#include "scaling/cron.h"
#include "validation/triggers/grammars/go_url.h"
#include "validation/triggers/grammars/label_selector.h"
#include "validation/triggers/grammars/promql.h"

namespace scalegate::triggers {
namespace {

std::optional<double> Within(std::optional<int64_t> number, int64_t min, int64_t max) {
  if (!number || *number < min || *number > max) return std::nullopt;
  return static_cast<double>(*number);
}

std::optional<double> Integer(std::string_view text) {
  return Within(ParseJsonInteger(text), INT64_MIN, INT64_MAX);
}

std::optional<double> Uint32(std::string_view text) {
  return text.starts_with('-') ? std::nullopt : Within(ParseJsonInteger(text), 0, UINT32_MAX);
}

std::optional<double> NullableFloat(std::string_view text) {
  return text == "null" ? 0 : ParseJsonFloat(text);
}

std::optional<double> GoInt32(std::string_view text) {
  return Within(ParseInteger(text), INT32_MIN, INT32_MAX);
}

std::optional<double> Boolean(std::string_view text) { return ParseGoBool(text); }

std::optional<double> JsonBoolean(std::string_view text) {
  return text == "true" || text == "false" ? Boolean(text) : std::nullopt;
}

std::optional<double> GoInteger(std::string_view text) {
  return Within(ParseInteger(text), INT64_MIN, INT64_MAX);
}

std::optional<double> GoUint32(std::string_view text) {
  return std::ranges::all_of(text, IsDigit) ? Within(ParseInteger(text), 0, UINT32_MAX) : std::nullopt;
}

bool IsGoRanges(std::string_view text) {
  return std::ranges::all_of(Split(text, ','), [](std::string_view piece) {
    const auto ends = Split(piece, '-');
    return ends.size() <= 2 &&
           std::ranges::all_of(ends, [](std::string_view end) { return GoInt32(end).has_value(); });
  });
}

std::optional<double> Milliseconds(std::string_view text) {
  if (const auto count = ParseInteger(text)) return Within(count, 0, INT64_MAX);
  const auto nanoseconds = Within(ParseGoDuration(text), 0, INT64_MAX);
  return nanoseconds ? std::optional(*nanoseconds / 1e6) : std::nullopt;
}

std::optional<double> Amount(std::string_view text) {
  const auto quantity = Quantity::Parse(text);
  return quantity ? std::optional(quantity->ToDouble()) : std::nullopt;
}

bool IsIntegerRanges(std::string_view text) {
  return std::ranges::all_of(Split(text, ','), [](std::string_view piece) {
    const auto ends = Split(piece, '-');
    return ends.size() <= 2 && std::ranges::all_of(ends, [](std::string_view end) {
             return ParseJsonInteger(Trim(end)).has_value();
           });
  });
}

bool IsMap(std::string_view text) {
  return std::ranges::all_of(Split(text, ','),
                             [](std::string_view pair) { return std::ranges::count(pair, '=') == 1; });
}

bool IsUrlWithScheme(std::string_view text) {
  const auto url = ParseUrl(text);
  if (!url || url->scheme.empty()) return false;
  return !url->host.empty() || url->opaque || url->scheme == "file" ||
         text.find('#') != std::string_view::npos;
}

bool IsRegularExpression(std::string_view text) {
  // No name that it could match is this long, and compiling costs time.
  if (text.size() > 1024) return true;
  // Go also takes (?<name>...), which this RE2 is too old for.
  std::string pattern(text);
  for (size_t at = 0; (at = pattern.find("(?<", at)) != std::string::npos;) pattern.insert(at + 2, "P");
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(16 << 10);
  const RE2::ErrorCode error = RE2(pattern, options).error_code();
  // Go knows more Unicode class names, too.
  return error == RE2::NoError || error == RE2::ErrorPatternTooLarge ||
         (error == RE2::ErrorBadCharRange && Lower(pattern).find("\\p") != std::string::npos);
}

constexpr Grammar kCommonGrammars[] = {
    {.name = "string"},
    {.name = "list"},
    {.name = "int",
     .noun = "a whole number",
     .fix = "write digits only, with no unit, fraction, plus sign or leading zero",
     .number = Integer,
     .hand_written = "go-int"},
    {.name = "uint32",
     .noun = "a whole number from 0 to 4294967295",
     .fix = "write digits only",
     .number = Uint32,
     .hand_written = "go-uint32"},
    {.name = "float",
     .noun = "a number",
     .fix = R"(write it like "20" or "0.5", with no unit, plus sign or leading zero)",
     .number = ParseJsonFloat,
     .hand_written = "go-float"},
    {.name = "nullable-float",
     .noun = "a number",
     .fix = R"(write it like "0" or "0.5", or leave it out)",
     .number = NullableFloat,
     .hand_written = "go-float"},
    {.name = "percentage",
     .noun = "a whole percentage",
     .fix = R"(write it like "70", or use metricType AverageValue for a quantity)",
     .number = GoInt32},
    {.name = "quantity",
     .noun = "a Kubernetes quantity",
     .fix = R"(write it like "500m", "512Mi" or "1G")",
     .number = Amount},
    {.name = "bool", .noun = "a boolean", .fix = R"(write "true" or "false")", .number = Boolean},
    {.name = "duration",
     .noun = "a duration",
     .fix = R"(write it like "30s" or "1h30m", or as whole milliseconds)",
     .number = Milliseconds},
    {.name = "int-ranges",
     .noun = "a list of whole numbers and ranges",
     .fix = R"(write it like "1,2,10-20")",
     .accepts = IsIntegerRanges,
     .hand_written = "go-ranges"},
    {.name = "map",
     .noun = "a list of key=value pairs",
     .fix = R"(write it like "a=1,b=2", with exactly one "=" in each pair)",
     .accepts = IsMap},
    {.name = "url-query",
     .noun = "a URL query",
     .fix = R"(write it like "a=1&b=2", with ";" as %3B and "%" as %25)",
     .accepts = [](std::string_view text) { return !ParseQuery(text).malformed; }},
    {.name = "request-uri",
     .noun = "a URL",
     .fix = R"(write it like "https://example.com:8443/path")",
     .accepts = [](std::string_view text) { return ParseRequestUri(text).has_value(); }},
    {.name = "url",
     .noun = "a URL with a scheme",
     .fix = R"(write it like "https://example.com:8443")",
     .accepts = IsUrlWithScheme},
    {.name = "regex",
     .noun = "a regular expression",
     .fix = "use RE2 syntax, which has no look-around or back-references",
     .accepts = IsRegularExpression},
    {.name = "label-selector",
     .noun = "a label selector",
     .fix = R"x(write it like "app=web,tier in (front,back)")x",
     .accepts = IsLabelSelector},
    {.name = "cron", .diagnose = scaling::DiagnoseCron},
    {.name = "time-zone", .diagnose = scaling::DiagnoseTimeZone},
    {.name = "promql", .diagnose = DiagnoseQuery},
    {.name = "logql", .diagnose = DiagnoseLogQuery},
    {.name = "metric-selector", .noun = "a metric selector", .diagnose = DiagnoseMetricSelector},
    // As older parsers read values.
    {.name = "go-int",
     .noun = "a whole number",
     .fix = "write digits only, with no unit, fraction or space",
     .number = GoInteger},
    {.name = "go-uint32",
     .noun = "a whole number from 0 to 4294967295",
     .fix = "write digits only",
     .number = GoUint32},
    {.name = "go-float",
     .noun = "a number",
     .fix = R"(write it like "20" or "0.5", with no unit or space)",
     .number = ParseGoFloat},
    {.name = "go-bool", .noun = "a boolean", .fix = R"(write "true" or "false")", .number = Boolean},
    {.name = "json-bool",
     .noun = R"(exactly "true" or "false")",
     .fix = "write one of those",
     .number = JsonBoolean,
     .hand_written = "go-bool"},
    {.name = "go-ranges",
     .noun = "a list of whole numbers and ranges",
     .fix = R"(write it like "1,2,10-20", with no spaces)",
     .accepts = IsGoRanges},
    {.name = "non-empty",
     .noun = "a name",
     .fix = "give it a value",
     .accepts = [](std::string_view text) { return !text.empty(); }},
};

}  // namespace

std::optional<Flaw> Grammar::Inspect(std::string_view text) const {
  if (diagnose != nullptr) return diagnose(text);
  if (number != nullptr ? number(text).has_value() : accepts == nullptr || accepts(text)) return std::nullopt;
  return Flaw{"is not " + std::string(noun), std::string(fix)};
}

const Grammar& Grammar::HandWritten() const {
  return hand_written.empty() ? *this : *FindGrammar(hand_written);
}

std::optional<std::string> Grammar::Respell(std::string_view text) const {
  // Larger numbers may lose digits on the way.
  constexpr double kLargestExact = 1e15;
  if (number == nullptr) return std::nullopt;
  std::string respelt(Trim(text));
  if (const auto value = HandWritten().number(respelt);
      value && Inspect(respelt) && std::abs(*value) < kLargestExact)
    respelt = number == JsonBoolean ? fmt::format("{}", *value != 0) : fmt::format("{}", *value);
  return Inspect(respelt) ? std::nullopt : std::optional(respelt);
}

bool HasPlaceholder(std::string_view text) {
  constexpr std::string_view kOpenings[] = {"${", "$(", "{{"};
  return text.starts_with('$') || std::ranges::any_of(kOpenings, [&](std::string_view opening) {
           return text.find(opening) != std::string_view::npos;
         });
}

const Grammar* FindGrammar(std::string_view name) {
  for (const std::span<const Grammar> table : {std::span<const Grammar>(kCommonGrammars), ScalerGrammars()}) {
    if (const auto found = std::ranges::find(table, name, &Grammar::name); found != table.end())
      return &*found;
  }
  return nullptr;
}

std::span<const std::string_view> GrammarNames() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    for (const Grammar& grammar : kCommonGrammars) all.push_back(grammar.name);
    for (const Grammar& grammar : ScalerGrammars()) all.push_back(grammar.name);
    return all;
  }();
  return names;
}

}  // namespace scalegate::triggers
