#include "lint/render/chart_failure.h"

#include <algorithm>
#include <vector>

#include <absl/strings/str_replace.h>

#include "base/credentials.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"
#include "lint/input/folders.h"
#include "lint/input/source.h"

namespace scalegate::lint {
namespace {

struct Scalar {
  std::string text;
  bool is_credential;  // It stands under a key such as `password`.
};

void CollectScalars(const Value& values, bool is_credential, std::vector<Scalar>& found) {
  // A shorter one would be found inside ordinary words.
  constexpr size_t kMinLength = 4;
  const std::string text = values.number() ? ToJson(values) : std::string(values.string());
  if (text.size() >= kMinLength) found.push_back({text, is_credential});
  for (const Value& item : values.items()) CollectScalars(item, is_credential, found);
  for (const Member& member : values.members())
    CollectScalars(member.value, is_credential || MayNameCredential(member.key), found);
}

std::vector<Scalar> ScalarsOf(const ChartRelease& release) {
  std::vector<Scalar> scalars;
  CollectScalars(release.values, false, scalars);
  std::vector<std::string> files = release.files;
  files.push_back(CanonicalPath(JoinPath(release.chart, "values.yaml")));
  for (const std::string& file : files) {
    const Result<std::string> text = ReadTextFile(file);
    for (const Result<Value>& values : ParseEachYaml(text ? *text : "")) {
      if (values) CollectScalars(*values, false, scalars);
    }
  }
  for (const std::string& flag : release.flags) {
    const size_t value = flag.find('=', flag.find('=') + 1) + 1;
    CollectScalars(flag.substr(value), MayNameCredential(flag.substr(0, value - 1)), scalars);
  }
  return scalars;
}

std::string TemplatesOf(const ChartRelease& release, const Repository& repository) {
  std::string templates;
  for (const auto& [path, name] : repository.helm_templates) {
    if (!path.starts_with(release.chart + "/")) continue;
    if (const Result<std::string> text = ReadTextFile(path)) templates += *text;
  }
  return templates;
}

}  // namespace

std::string HideValues(const std::string& failure, const ChartRelease& release,
                       const Repository& repository) {
  // `fail` and `required` put the chart's own message after this, and it may hold any value.
  const size_t message = std::min(failure.find("): ", failure.find("execution error at (")), failure.size());
  const std::string templates = TemplatesOf(release, repository);
  const std::vector<Scalar> scalars = ScalarsOf(release);
  std::vector<std::pair<std::string, std::string>> everywhere;
  std::vector<std::pair<std::string, std::string>> in_message;
  for (const auto& [text, is_credential] : scalars) {
    if (is_credential) everywhere.emplace_back(text, "...");
    // What a template spells out is the author's wording, such as a mode that the chart offers.
    if (is_credential || templates.find(text) == std::string::npos) in_message.emplace_back(text, "...");
  }
  return absl::StrReplaceAll(failure.substr(0, message), everywhere) +
         absl::StrReplaceAll(failure.substr(message), in_message);
}

}  // namespace scalegate::lint
