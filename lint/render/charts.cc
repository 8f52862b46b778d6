#include "lint/render/charts.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <re2/re2.h>

#include "base/names.h"
#include "base/wording.h"
#include "document/yaml/yaml.h"
#include "lint/input/helm.h"
#include "lint/input/mentions.h"
#include "lint/input/objects.h"
#include "lint/render/chart_failure.h"
#include "lint/render/chart_files.h"
#include "lint/render/gitops.h"
#include "lint/render/renderer.h"

namespace scalegate::lint {
namespace {

constexpr size_t kMaxReleaseNameLength = 53;

// Helm splits this flag at commas and takes URLs, so it gets copies under plain names, quoted as in CSV.
std::string ValuesFlag(std::string copy) {
  RE2::GlobalReplace(&copy, "\"", "\"\"");
  return fmt::format("--values=\"{}\"", copy);
}

Result<std::string> RunHelm(const Chart& chart, const ChartRelease& release, const Repository& repository) {
  const Scratch scratch;
  std::vector<std::string> command = {"helm", "template", "--skip-tests", "--namespace=" + release.ns};
  // Charts make a scaler only if the cluster serves its kind.
  for (const KindInfo& kind : AllKinds())
    command.push_back(fmt::format("--api-versions={0},{0}/{1}", kind.api_version, kind.name));
  if (chart.may_fetch_schema) command.emplace_back("--skip-schema-validation");
  for (const std::string& file : release.files) {
    const Result<std::string> text = ReadTextFile(file);
    if (!text) return Error{fmt::format("{} {}", DisplayName(file), text.error().message)};
    // Helm would name only the copy.
    if (const Result<std::vector<Value>> values = ParseYaml(*text); !values)
      return Error{FormatPlace(DisplayName(file), values.error().position) + ": " + values.error().message};
    command.push_back(ValuesFlag(scratch.Write(std::to_string(command.size()), *text)));
  }
  if (release.values.is_object())
    command.push_back(ValuesFlag(scratch.Write("inline", ToYaml(release.values))));
  command.insert(command.end(), release.flags.begin(), release.flags.end());
  const bool is_valid = IsDnsSubdomain(release.name) && release.name.size() <= kMaxReleaseNameLength;
  std::string folder = release.chart;
  if (chart.needs_assembly && !scratch.path().empty()) {
    folder = JoinPath(scratch.path(), "chart");
    AssembleChart(release.chart, chart.subcharts, folder);
  }
  command.insert(command.end(), {"--", is_valid ? release.name : "release", folder});
  return RunRenderer(std::move(command), scratch,
                     [&](const std::string& failure) { return HideValues(failure, release, repository); });
}

// Helm names a subchart's folder after the chart or its alias. Empty for a file of a packed dependency.
std::string FindTemplate(const std::string& folder, std::span<const Subchart> subcharts,
                         std::string_view file) {
  for (const Subchart& each : subcharts) {
    const std::string start = fmt::format("charts/{}/", each.name);
    if (file.starts_with(start)) return FindTemplate(each.folder, each.subcharts, file.substr(start.size()));
  }
  return CanonicalPath(JoinPath(folder, file));
}

class ChartRenderer {
 public:
  ChartRenderer(Inputs& inputs, const RenderSettings& settings)
      : inputs_(inputs), settings_(settings), charts_(FindCharts(*inputs.repository)) {}

  RenderedCharts Run(std::span<const Group> overlays) && {
    for (const Group& group : overlays) AddReleasesOf(group);
    for (const ChartValues& values : settings_.helm_values) AddFromSettings(values);
    AddOwnValues();
    std::erase_if(releases_, [&](const ChartRelease& release) {
      const Chart& chart = charts_.at(release.chart);
      return chart.is_library || !(chart.may_make_scaler || inputs_.options.mode == LoadMode::kAllAsApplied);
    });
    const std::string obstacle = !settings_.enabled                        ? std::string(kRenderingIsOff)
                                 : !releases_.empty() && !IsOnPath("helm") ? "helm is not on PATH"
                                                                           : "";
    std::vector<Result<std::string>> outputs(releases_.size(), Error{obstacle});
    RenderInParallel(obstacle.empty() ? releases_.size() : 0, [&](size_t index) {
      outputs[index] = RunHelm(charts_.at(releases_[index].chart), releases_[index], *inputs_.repository);
    });
    for (size_t index = 0; index < releases_.size(); ++index) {
      if (outputs[index]) AddGroup(releases_[index], *outputs[index]);
    }
    NoteFailures(outputs);
    NoteIdleTemplates();
    NoteUnusedLibraries();
    FindUnusedValues(overlays);
    return std::move(result_);
  }

 private:
  void Add(ChartRelease release) {
    const auto chart = charts_.find(release.chart);
    if (chart == charts_.end()) return;
    if (release.name.empty()) release.name = chart->second.name;
    if (!IsDnsLabel(release.ns)) release.ns = inputs_.options.default_namespace;
    // A file that is given with others may be only a part, so it is not rendered alone.
    for (const std::string& file : release.files) given_files_.emplace(release.chart, file);
    const auto configures = [&](const std::string& file) {
      return MayConfigureScaler(SourceOf(file).text());
    };
    chart->second.may_make_scaler = chart->second.may_make_scaler ||
                                    MayConfigureScaler(ToYaml(release.values)) ||
                                    std::ranges::any_of(release.files, configures);
    releases_.push_back(std::move(release));
  }

  void AddReleasesOf(const Group& group) {
    for (const Resource& resource : group.resources) {
      if (resource.written == nullptr) continue;
      for (ChartRelease& release : FindChartReleases(*resource.manifest, *resource.written, inputs_)) {
        if (release.ns == resource.manifest->key.ns && IsHelmRelease(*resource.manifest))
          release.ns = resource.key.ns;
        if (!resource.rendered_with.empty()) release.description += " through " + resource.rendered_with;
        release.is_incomplete = release.is_incomplete || resource.may_be_patched;
        for (auto patch = group.patches.rbegin(); patch != group.patches.rend(); ++patch) {
          if (!(*patch)->MayChange(resource.written->key)) continue;
          std::ranges::move(InlineValues((*patch)->body, *(*patch)->source),
                            std::back_inserter(release.written_values));
        }
        Add(std::move(release));
      }
    }
  }

  // A chart that is not among the inputs is passed over, since the settings cover the whole repository.
  void AddFromSettings(const ChartValues& values) {
    ChartRelease release{.chart = CanonicalPath(values.chart),
                         .description = JoinList(values.files, "with"),
                         .values_from = ValuesFrom::kFiles};
    const auto refuse = [&](const std::string& name) {
      const InputError missing = {&inputs_.sources.emplace_back(name, ""),
                                  {"helmValues names this, but it is not there"}};
      inputs_.errors.push_back(missing);
    };
    if (release.chart.empty()) return refuse(values.chart);
    for (const std::string& file : values.files) {
      if (release.files.emplace_back(CanonicalPath(file)).empty()) return refuse(file);
    }
    Add(std::move(release));
  }

  void AddOwnValues() {
    std::vector<ChartRelease> others = std::exchange(releases_, {});
    for (const auto& [folder, chart] : charts_) {
      Add({.chart = folder, .description = "the default values", .values_from = ValuesFrom::kDefaults});
      for (const std::string& file : chart.values_files) {
        if (!given_files_.contains({folder, file})) {
          Add({.chart = folder,
               .description = SourceOf(file).name(),
               .files = {file},
               .values_from = ValuesFrom::kFiles});
        }
      }
    }
    std::ranges::move(others, std::back_inserter(releases_));
  }

  // Its text is empty if the file cannot be read.
  const Source& SourceOf(const std::string& path) {
    const auto [entry, is_new] = sources_.try_emplace(path);
    if (!is_new) return *entry->second;
    std::string name = DisplayName(path);
    for (const auto* names : {&inputs_.repository->files, &inputs_.repository->helm_templates}) {
      if (const auto found = names->find(path); found != names->end()) name = found->second;
    }
    Result<std::string> text = CanonicalPath(path).empty() ? Error{} : ReadTextFile(path);
    return *(entry->second = &inputs_.sources.emplace_back(name, text ? *std::move(text) : ""));
  }

  void AddValues(const std::string& file, std::vector<Document>& layers) {
    const auto [entry, is_new] = used_files_.try_emplace(file);
    if (is_new) {
      const Source& source = SourceOf(file);
      for (Result<Value>& values : ParseEachYaml(source.text())) {
        if (values) entry->second.push_back({std::move(*values), &source});
      }
    }
    layers.insert(layers.end(), entry->second.begin(), entry->second.end());
  }

  // Those of its subcharts, each under its name, and then its own.
  std::vector<Document> DefaultValues(const std::string& folder, std::span<const Subchart> subcharts) {
    std::vector<Document> layers;
    for (const Subchart& each : subcharts) {
      result_.subcharts.insert(each.folder);
      for (Document& values : DefaultValues(each.folder, each.subcharts))
        layers.push_back({Object{{each.name, std::move(values.value)}}, values.source});
    }
    AddValues(JoinPath(folder, "values.yaml"), layers);
    return layers;
  }

  void AddGroup(const ChartRelease& release, std::string_view output) {
    const std::vector<Subchart>& subcharts = charts_.at(release.chart).subcharts;
    Group group{.type = Group::Type::kChart,
                .folder = release.chart,
                .owner = release.owner,
                .values = DefaultValues(release.chart, subcharts),
                .values_from = release.values_from};
    for (const std::string& file : release.files) AddValues(file, group.values);
    for (const Document& values : release.written_values) {
      group.values.push_back(values);
      used_inline_.emplace(values.source, values.value.position().line);
      inputs_.unchecked.erase(values.source->name());
    }
    std::map<std::string_view, std::string> paths;
    for (const auto& [file, text] : SplitHelmOutput(output)) {
      if (file.empty()) continue;
      const auto [path, is_new] = paths.try_emplace(file);
      if (is_new) path->second = FindTemplate(release.chart, subcharts, file.substr(file.find('/') + 1));
      // The comment tells OriginsInChart whose values the template reads.
      AddOutput(release, path->second, fmt::format("# {}\n{}", file, text), group);
    }
    rendered_.insert(release.chart);
    result_.groups.push_back(std::move(group));
  }

  void AddOutput(const ChartRelease& release, const std::string& path, const std::string& text,
                 Group& group) {
    // The templates of a packed dependency are no files, so Chart.yaml, which asks for it, stands for them.
    const Source& written = SourceOf(path.empty() ? JoinPath(release.chart, "Chart.yaml") : path);
    const bool excluded = inputs_.options.excludes.Match(path);
    Inputs& read = inputs_.derived.emplace_back();
    const Source& source = read.sources.emplace_back(written.name(), text);
    ReadObjects(
        source,
        ScanMentions("", text).judged_kind ? Strictness::kSkipOtherDocuments : Strictness::kSkipParseErrors,
        {.mode = LoadMode::kAsApplied, .default_namespace = release.ns}, read, true);
    for (const Manifest& manifest : read.manifests) {
      group.resources.push_back({.manifest = &manifest,
                                 .key = manifest.key,
                                 .helm_template = &written,
                                 .rendered_with = release.description,
                                 .excluded = excluded,
                                 .may_be_patched = release.is_incomplete});
    }
    if (!read.errors.empty() && !excluded && broken_templates_.insert(&written).second) {
      inputs_.errors.push_back(
          {&written, {fmt::format("with {}: {}", release.description, read.errors.front().error.message)}});
    }
  }

  void NoteFailures(std::span<const Result<std::string>> outputs) {
    RenderFailures failures;
    std::set<std::string> noted;
    for (size_t index = 0; index < releases_.size(); ++index) {
      if (outputs[index]) continue;
      const ChartRelease& release = releases_[index];
      const std::string name = DisplayName(JoinPath(release.chart, "Chart.yaml"));
      if (rendered_.contains(release.chart)) {
        failures.Add(fmt::format("{} with {}", name, release.description), outputs[index].error().message);
      } else if (noted.insert(name).second) {
        failures.Add(name, outputs[index].error().message);
        const std::vector<std::string>& templates = charts_.at(release.chart).scaler_templates;
        inputs_.unchecked.insert(templates.begin(), templates.end());
      }
    }
    failures.AddNotes("", inputs_.notes);
  }

  // Most charts make a scaler only on request.
  void NoteIdleTemplates() {
    std::set<std::string_view> printed;
    for (const Group& group : result_.groups) {
      for (const Resource& resource : group.resources) printed.insert(resource.helm_template->name());
    }
    // A subchart may fail alone, for want of what its parent gives.
    for (const std::string_view name : printed) inputs_.unchecked.erase(std::string(name));
    std::vector<std::string> idle;
    for (const std::string& chart : rendered_) {
      for (const std::string& name : charts_.at(chart).scaler_templates) {
        // A partial is printed under the name of the template that includes it.
        if (!printed.contains(name) && !FileName(name).starts_with('_')) idle.push_back(name);
      }
    }
    if (idle.empty()) return;
    inputs_.notes.push_back(
        fmt::format("no values here switch on {}; put some under the chart's ci/", JoinList(idle, "or")));
  }

  void NoteUnusedLibraries() {
    for (const auto& [folder, chart] : charts_) {
      if (chart.is_library && !result_.subcharts.contains(folder))
        inputs_.unchecked.insert(chart.scaler_templates.begin(), chart.scaler_templates.end());
    }
  }

  bool IsInRenderedChart(const std::string& path) const {
    return std::ranges::any_of(
        rendered_, [&](const std::string& chart) { return IsInside(path, JoinPath(chart, "charts")); });
  }

  void FindUnusedValues(std::span<const Group> overlays) {
    for (const Document& document : inputs_.other_documents) {
      const std::string& path = inputs_.PathOf(document.source);
      if (used_files_.contains(path) || IsKustomizationFile(path) || IsInRenderedChart(path)) {
        inputs_.unchecked.erase(document.source->name());
      } else {
        result_.unused_values.push_back(document);
      }
    }
    const auto add = [&](const Value& object, const Source& source) {
      for (Document& values : InlineValues(object, source)) {
        if (values.value.is_object() && used_inline_.emplace(&source, values.value.position().line).second)
          result_.unused_values.push_back(std::move(values));
      }
    };
    for (const Manifest& manifest : inputs_.manifests) add(manifest.object, *manifest.source);
    for (const auto& [folder, kustomization] : inputs_.repository->kustomizations) {
      const Source& source = *kustomization.source;
      if (!kustomization.is_given || source.text().find("valuesInline") == std::string::npos) continue;
      for (const Result<Value>& document : ParseEachYaml(source.text())) {
        if (document) add(*document, source);
      }
    }
    for (const Group& group : overlays) {
      for (const Patch* patch : group.patches) add(patch->body, *patch->source);
    }
  }

  Inputs& inputs_;
  const RenderSettings& settings_;
  std::map<std::string, Chart> charts_;
  std::vector<ChartRelease> releases_;
  std::set<std::pair<std::string, std::string>> given_files_;  // With their chart.
  std::map<std::string, const Source*> sources_;
  std::set<std::string> rendered_;
  std::map<std::string, std::vector<Document>> used_files_;   // Their values, by path.
  std::set<std::pair<const Source*, uint32_t>> used_inline_;  // With their first line.
  std::set<const Source*> broken_templates_;
  RenderedCharts result_;
};

}  // namespace

RenderedCharts RenderCharts(Inputs& inputs, std::span<const Group> overlays, const RenderSettings& settings) {
  return ChartRenderer(inputs, settings).Run(overlays);
}

}  // namespace scalegate::lint
