#include "lint/render/keda_pin.h"

#include <map>

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/wording.h"
#include "document/yaml/yaml.h"
#include "lint/render/gitops.h"

namespace scalegate::lint {
namespace {

// The first file to pin each minor release. KEDA's chart has the minor version of the KEDA that it installs.
class Pins {
 public:
  void AddChart(const Value& name, const Value& version, const Source& source) {
    if (FileName(name.string()) != "keda") return;
    static const auto* const minor = new RE2(R"([=~]?\s*v?(2\.\d+)(?:\.[\w.*+-]+)?)");
    // Unquoted, 2.20 is the number 2.2.
    const std::string_view written = source.From(version.position());
    const std::string_view text =
        version.is_string() ? version.string() : written.substr(0, written.find_first_of(" ,}"));
    if (std::string release; RE2::FullMatch({text.data(), text.size()}, *minor, &release))
      files_.emplace(release, source.name());
  }

  void AddKustomization(const Source& source) {
    if (source.text().find("keda") == std::string::npos) return;
    static const auto* const download = new RE2(R"(kedacore/keda/releases/download/v(2\.\d+)\.)");
    const Result<std::vector<Value>> documents = ParseYaml(source.text());
    if (!documents || documents->empty()) return;
    for (const Value& chart : documents->front()["helmCharts"].items())
      AddChart(chart["name"], chart["version"], source);
    for (const Value& resource : documents->front()["resources"].items()) {
      if (std::string release; RE2::PartialMatch(std::string(resource.string()), *download, &release))
        files_.emplace(release, source.name());
    }
  }

  std::optional<KedaPin> Conclude() const {
    if (files_.empty()) return std::nullopt;
    const auto& [release, file] = *files_.begin();
    const std::optional<KedaVersion> version = KedaVersion::FromLabel(release);
    if (files_.size() == 1 && version && version->match != KedaVersion::Match::kUnknown)
      return KedaPin{*version, fmt::format("checking for KEDA {}, which {} installs", release, file)};
    std::vector<std::string> pins;
    for (const auto& [each, name] : files_) pins.push_back(fmt::format("{} in {}", each, name));
    return KedaPin{
        KedaVersion::Unknown(),
        fmt::format("the repository installs KEDA {}, so only what fails on every release from {} is "
                    "denied; set kedaVersion to choose one",
                    JoinList(pins, "and"), Name(kOldestRelease))};
  }

 private:
  std::map<std::string, std::string> files_;
};

}  // namespace

std::optional<KedaPin> FindKedaPin(const Inputs& inputs) {
  Pins pins;
  for (const auto& [document, source] : inputs.other_documents) {
    if (FileName(source->name()) != "Chart.yaml") continue;
    for (const Value& each : document["dependencies"].items())
      pins.AddChart(each["name"], each["version"], *source);
  }
  for (const Manifest& manifest : inputs.manifests) {
    const Value& spec = manifest.object["spec"];
    if (IsHelmRelease(manifest))
      pins.AddChart(spec["chart"]["spec"]["chart"], spec["chart"]["spec"]["version"], *manifest.source);
    if (manifest.key.kind == "OCIRepository")
      pins.AddChart(spec["url"], spec["ref"][spec["ref"]["tag"].is_null() ? "semver" : "tag"],
                    *manifest.source);
    for (const Value& source : ArgoSources(manifest))
      pins.AddChart(source["chart"], source["targetRevision"], *manifest.source);
  }
  for (const auto& [folder, kustomization] : inputs.repository->kustomizations)
    pins.AddKustomization(*kustomization.source);
  return pins.Conclude();
}

}  // namespace scalegate::lint
