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
                               inventory::Inventory& inventory, std::vector<Manifest>& manifests) {
  const Progress progress(console);
  const auto show = [&](std::string_view resource) { progress.Show(fmt::format("Listing {}", resource)); };
  const auto keep = [&](const ObjectKey& key, Value object) {
    if (FindJudgedKind(key.group, key.kind)) manifests.push_back({std::move(object), key});
  };
  return cluster::ListCluster(client, {.ns = ns, .on_resource = show, .on_object = keep}, inventory);
}

std::vector<CheckedObject> CheckAll(std::span<const Manifest> manifests, const admission::Settings& settings,
                                    cluster::BlockingClient& client, inventory::Inventory& inventory,
                                    const Console& console) {
  const ReadLive read_live = [&](std::span<const inventory::Read> reads, inventory::ClusterView& view) {
    client.ReadLive(reads, view);
    // Discovery says the same for every object, so it is asked once.
    for (const inventory::Read& read : reads) {
      if (read.key.kind != inventory::kApiResourceKind) continue;
      const Target target{
          {std::string(GroupOf(read.key.ns)), read.key.name}, read.key.ns, Field(Value::Null())};
      if (const inventory::ApiResource* kind = view.FindKind(target).found) inventory.Put(*kind);
    }
  };
  constexpr size_t kProgressStep = 20;
  const Progress progress(console);
  std::vector<CheckedObject> objects;
  for (const Manifest& manifest : manifests) {
    if (objects.size() % kProgressStep == 0)
      progress.Show(fmt::format("Checking {} of {}", objects.size() + 1, manifests.size()));
    objects.push_back(CheckObject(manifest, settings, inventory, read_live));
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
  const Result<cluster::Snapshot> snapshot = List(**client, ns, console, inventory, manifests);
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

  const policy::PolicySet policies = PoliciesAmong(manifests);
  for (const policy::PolicySet::Skipped& skipped : policies.skipped()) {
    console.Note(fmt::format("ScalingPolicy {} is invalid and was not applied: {}", Quote(skipped.name),
                             skipped.reason));
  }
  std::erase_if(manifests, [&](const Manifest& manifest) {
    const Subject subject(FindJudgedKind(manifest.key.group, manifest.key.kind).value(), manifest.key.ns,
                          manifest.object);
    return subject.IsManagedHpa() || subject.IsBeingDeleted() || (!ns.empty() && manifest.key.ns.empty());
  });
  std::ranges::stable_sort(manifests, {},
                           [](const Manifest& manifest) -> const std::string& { return manifest.key.ns; });
  if (manifests.empty() && !ns.empty()) {
    console.Note(fmt::format("namespace {} holds nothing to audit; -A covers all namespaces", Quote(ns)));
  }
  const admission::Settings settings{*catalog, policies, std::chrono::system_clock::now()};
  const std::vector<CheckedObject> objects = CheckAll(manifests, settings, **client, inventory, console);
  return Conclude({objects}, flags.report, console);
}

}  // namespace

Command AuditCommand() {
  const auto flags = std::make_shared<Flags>();
  return {
      .name = "audit",
      .summary = "Judge what a cluster already holds",
      .details =
          "Each object is judged as if it were created today, under the cluster's ScalingPolicies. It only "
          "reads, and scalegate need not be installed.",
      .examples =
          "# What a roll-out would hit\n"
          "scalegate audit -A\n"
          "# One namespace of another cluster\n"
          "scalegate audit --context staging -n shop\n"
          "# Publish the findings as PolicyReports\n"
          "scalegate audit -A -o policyreport | kubectl apply --server-side -f -",
      .options = {NamespaceOption(flags->ns, "The namespace to audit, if not the context's"),
                  {.name = "all-namespaces",
                   .letter = 'A',
                   .help = "Audit every namespace, and cluster-scoped objects",
                   .into = &flags->all_namespaces},
                  OutputOption(flags->report, true),
                  FailOnOption(flags->report),
                  KubeconfigOption(flags->cluster),
                  ContextOption(flags->cluster),
                  CatalogOption(flags->catalogs)},
      .run = RunWith(flags, Run),
  };
}

}  // namespace scalegate::cli
