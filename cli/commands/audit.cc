#include "admission/audit.h"

#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/commands/options.h"
#include "cli/output/results.h"
#include "cluster/client/snapshot.h"
#include "policy/policy_set.h"

namespace scalegate::cli {
namespace {

struct Flags {
  std::string ns;
  bool all_namespaces = false;
  ReportFlags report;
  cluster::KubeconfigOptions cluster;
  std::vector<std::string> catalogs;
  std::optional<KedaRelease> keda;
};

// One line on a terminal that is overwritten, and erased at the end.
class Progress {
 public:
  explicit Progress(const Console& console) : console_(console) {}
  Progress(const Progress&) = delete;
  ~Progress() { Show(""); }

  void Show(std::string_view text) const {
    if (console_.err_is_terminal) console_.err << "\r\x1b[K" << text << std::flush;
  }

 private:
  const Console& console_;
};

Result<cluster::Snapshot> List(cluster::BlockingClient& client, const std::string& ns, const Console& console,
                               inventory::Inventory& inventory, std::vector<Manifest>& manifests,
                               std::vector<Value>& policies) {
  const Progress progress(console);
  const auto show = [&](std::string_view resource) { progress.Show(fmt::format("Listing {}", resource)); };
  const auto keep = [&](const ObjectKey& key, Value object) {
    if (key.Is(Kind::kScalingPolicy)) policies.push_back(object);
    // Cluster-scoped kinds are listed either way.
    if (admission::IsAudited(key, object) && (ns.empty() || key.ns == ns))
      manifests.push_back({std::move(object), key});
  };
  return cluster::ListCluster(client, {.ns = ns, .on_resource = show, .on_object = keep}, inventory);
}

// What the cluster is taken to run, and the release whose new findings alone are wanted, if any.
struct Releases {
  KedaVersion current;
  std::optional<KedaRelease> upgrade{};
};

Releases ChooseReleases(const cluster::DetectedKeda& detected, std::optional<KedaRelease> asked,
                        const Console& console) {
  const KedaVersion& version = detected.version;
  if (!asked) {
    if (version.match == KedaVersion::Match::kUnknown) {
      console.Note(
          fmt::format("KEDA's release is unknown ({}), so only what fails on every release is denied; name "
                      "it with --keda-version",
                      detected.detail));
    }
    return {version};
  }
  if (version.match != KedaVersion::Match::kKnown || *asked <= version.release) return {{*asked}};
  console.Note(fmt::format("the cluster runs KEDA {}, so this lists only what an upgrade to {} would break",
                           version.ToString(), Name(*asked)));
  return {version, asked};
}

std::vector<CheckedObject> AuditAll(std::span<const Manifest> manifests, admission::Auditor& auditor,
                                    std::optional<KedaRelease> upgrade, const Console& console) {
  constexpr size_t kProgressStep = 20;
  const Progress progress(console);
  std::vector<CheckedObject> objects;
  for (const Manifest& manifest : manifests) {
    if (objects.size() % kProgressStep == 0)
      progress.Show(fmt::format("Checking {} of {}", objects.size() + 1, manifests.size()));
    objects.push_back({.manifest = &manifest,
                       .findings = upgrade ? auditor.JudgeUpgrade(manifest.key, manifest.object, *upgrade)
                                           : auditor.Judge(manifest.key, manifest.object)});
  }
  return objects;
}

Exit Run(const Flags& flags, const Console& console) {
  const Result<triggers::ScalerCatalog> catalog = LoadCatalog(flags.catalogs);
  if (!catalog) return console.Fail(catalog.error().message);
  const Result<cluster::Config> config = cluster::LoadKubeconfig(flags.cluster);
  if (!config) return console.Fail(config.error().message);
  const std::string context_ns = config->ns.empty() ? "default" : config->ns;
  const std::string ns = flags.all_namespaces ? "" : (flags.ns.empty() ? context_ns : flags.ns);
  const auto client = cluster::BlockingClient::Create(*config);
  if (!client) return console.Fail(client.error().message);

  inventory::Inventory inventory;
  std::vector<Manifest> manifests;
  std::vector<Value> policy_objects;
  const Result<cluster::Snapshot> snapshot =
      List(**client, ns, console, inventory, manifests, policy_objects);
  if (!snapshot) return console.Fail(snapshot.error().message);
  const std::vector<std::string_view> forbidden(snapshot->forbidden.begin(), snapshot->forbidden.end());
  if (std::ranges::count(forbidden, "scaledobjects.keda.sh") > 0) {
    return console.Fail(
        fmt::format("you may not list scaledobjects.keda.sh in {}",
                    ns.empty() ? "all namespaces; choose one with -n" : "namespace " + Quote(ns)));
  }
  if (!forbidden.empty()) {
    console.Note(fmt::format("you may not list {}, so the audit leaves them out", QuoteList(forbidden)));
  }

  const policy::PolicySet policies(policy_objects);
  for (const policy::PolicySet::Skipped& skipped : policies.skipped()) {
    console.Note(fmt::format("ScalingPolicy {} is invalid and was not applied: {}", Quote(skipped.name),
                             skipped.reason));
  }
  std::ranges::stable_sort(manifests, {},
                           [](const Manifest& manifest) -> const std::string& { return manifest.key.ns; });
  if (manifests.empty() && !ns.empty()) {
    console.Note(fmt::format("namespace {} holds nothing to audit; -A covers all namespaces", Quote(ns)));
  }
  const Result<cluster::DetectedKeda> detected = (*client)->DetectKeda();
  if (!detected) return console.Fail(detected.error().message);
  const Releases releases = ChooseReleases(*detected, flags.keda, console);
  const admission::Settings settings{.catalog = *catalog,
                                     .policies = policies,
                                     .now = std::chrono::system_clock::now(),
                                     .keda = releases.current};
  admission::Auditor auditor(settings, inventory,
                             std::bind_front(&cluster::BlockingClient::ReadLive, client->get()));
  const std::vector<CheckedObject> objects = AuditAll(manifests, auditor, releases.upgrade, console);
  return Conclude({objects}, flags.report, console);
}

}  // namespace

Command AuditCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "audit",
      .summary = "Judge what a cluster already holds",
      .details =
          "Each object is judged as it is stored, for the cluster's release of KEDA and under its "
          "ScalingPolicies. It only reads, and scalegate need not be installed.",
      .examples =
          "# What a roll-out would hit\n"
          "scalegate audit -A\n"
          "# What an upgrade of KEDA would break\n"
          "scalegate audit -A --keda-version 2.20\n"
          "# One namespace of another cluster\n"
          "scalegate audit --context staging -n shop\n"
          "# Publish the findings as PolicyReports\n"
          "scalegate audit -A -o policyreport | kubectl apply --server-side -f -",
      .options = {NamespaceOption(flags->ns, "The namespace to audit, if not the context's"),
                  {.name = "all-namespaces",
                   .letter = 'A',
                   .help = "Audit every namespace, and cluster-scoped objects",
                   .into = &flags->all_namespaces},
                  KedaVersionOption(flags->keda,
                                    "The release of KEDA to judge for. If the cluster's is older, list only "
                                    "what the upgrade would break"),
                  OutputOption(flags->report, true),
                  FailOnOption(flags->report),
                  KubeconfigOption(flags->cluster),
                  ContextOption(flags->cluster),
                  CatalogOption(flags->catalogs)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
