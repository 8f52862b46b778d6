// `capacity` on a repository, which must count what it deploys.
#include "tests/lint/repository.h"

namespace scalegate::cli {
namespace {

class Deployed : public Repository {
 protected:
  // In all namespaces. It is -1 if the command fails.
  int64_t MostPods(const std::string& path = ".", const std::string& input = "") {
    Lines command = {binary_, "capacity", "-o", "json", path};
    if (!input.empty()) command.emplace_back("-");
    last_ = e2e::Execute(command, input);
    const Result<Value> report = ParseJson(last_.out);
    return report ? ValueAt(*report, "cluster.resources.pods.atMaximum").integer().value_or(0) : -1;
  }

  static std::string App(std::string_view scaler = "{maxReplicaCount: 5}") {
    return Workload("{name: app}") + "---\n" + Scaler(scaler);
  }

  static std::string Overlay(int maximum, std::string_view more = "") {
    return fmt::format(R"(resources: [../base]
patches: [{{target: {{kind: ScaledObject}}, patch: '- {{op: replace, path: /spec/maxReplicaCount, value: {}}}'}}]
{})",
                       maximum, more);
  }

  static void WriteChart(const std::string& folder = "shop") {
    Write(
        {{folder + "/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}"},
         {folder + "/values.yaml", "max: 6"},
         {folder + "/templates/app.yaml", Replace(App("{maxReplicaCount: 99}"), "99", "{{ .Values.max }}")}});
  }

  static std::string Release(std::string_view chart, std::string_view more) {
    return fmt::format(
        R"({{apiVersion: helm.toolkit.fluxcd.io/v2, kind: HelmRelease, metadata: {{name: shop}},
  spec: {{chart: {{spec: {{chart: {}, sourceRef: {{kind: GitRepository}}}}}}, {}}}}})",
        chart, more);
  }

  const std::string binary_ = e2e::ScalegateBinary();
};

TEST_F(Deployed, AnOverlayCountsAsItRenders) {
  Write({{"base/kustomization.yaml", "resources: [app.yaml]"},
         {"base/app.yaml", App()},
         {"prod/kustomization.yaml", Overlay(50)}});
  EXPECT_EQ(MostPods("base"), 5);
  EXPECT_EQ(MostPods("prod"), 50);
  EXPECT_EQ(MostPods(), 50);

  Write({{"staging/kustomization.yaml", Overlay(7, "namespace: staging")}});
  EXPECT_EQ(MostPods(), 57);
  Write({{"staging/kustomization.yaml", Overlay(7)}});
  EXPECT_EQ(MostPods(), -1);
  EXPECT_HAS(last_.err, R"(ScaledObject "orders" differs between prod and staging)");
}

TEST_F(Deployed, AWorkloadWithoutAScalerIsRenderedToo) {
  Write({{"base/kustomization.yaml", "{resources: [app.yaml], replicas: [{name: orders, count: 3}]}"},
         {"base/app.yaml", Workload("{name: app}")},
         {"shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}"},
         {"shop/templates/app.yaml", Replace(Of("Deployment", "{replicas: 4}"), "orders", "web")}});
  EXPECT_EQ(MostPods(), 7);
}

TEST_F(Deployed, AChartCountsWithItsDefaultsUnlessItIsPipedIn) {
  WriteChart();
  Write({{"shop/values-prod.yaml", "max: 60"}});
  EXPECT_EQ(MostPods(), 6);
  EXPECT_HAS(last_.err, "left out shop/values-prod.yaml");
  EXPECT_EQ(
      MostPods(".", e2e::Must(e2e::Execute({"helm", "template", "shop", "-f", "shop/values-prod.yaml"}))),
      60);
  EXPECT_EQ(last_.err, "");
}

TEST_F(Deployed, AClustersFolderLeadsToItsReleases) {
  WriteChart();
  Write({{"apps/prod/shop.yaml", Release("./shop", "values: {max: 50}")},
         {"apps/staging/shop.yaml", Release("./shop", "values: {max: 2}")},
         {"clusters/prod/apps.yaml", R"({apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization,
  metadata: {name: apps}, spec: {path: ./apps/prod}})"}});
  EXPECT_EQ(MostPods(), -1);
  EXPECT_HAS(last_.err, "apps/staging/shop.yaml");
  EXPECT_EQ(MostPods("apps/staging"), 2);
  EXPECT_EQ(MostPods("clusters/prod"), 50);
  EXPECT_EQ(last_.err, "");
}

TEST_F(Deployed, WhatCannotBeSeenIsNamedAndNotGuessed) {
  WriteChart();
  Write({{"app.yaml", Release("./elsewhere", "values: {max: 50}")}});
  EXPECT_EQ(MostPods(), 0);
  EXPECT_HAS(last_.err, R"(left out what HelmRelease "shop" installs)");
  Write({{"app.yaml", Release("./shop", "valuesFrom: [{kind: ConfigMap, name: sizes}]")}});
  EXPECT_EQ(MostPods(), 6);
  EXPECT_HAS(last_.err, "without values or patches that could not be read");
  fs::remove_all("shop");
  Write({{"app.yaml", Replace(App("{maxReplicaCount: 99}"), "99", "${MAX}")}});
  EXPECT_EQ(MostPods(), 1);
  EXPECT_HAS(last_.err, R"(left out ScaledObject "orders")");
}

TEST_F(Deployed, WhatNothingAppliesIsLeftOut) {
  WriteChart("worker");
  Write({{"all/Chart.yaml",
          "{apiVersion: v2, name: all, version: 1.0.0, dependencies: [{name: shop, version: 1.0.0, "
          "repository: 'file://../worker'}]}"},
         {"all/values.yaml", "shop: {max: 10}"},
         {"base/kustomization.yaml", "resources: [app.yaml]"},
         {"base/app.yaml", Replace(App(), "orders", "web")},
         {"base/old.yaml", Replace(App(), "orders", "old")}});
  EXPECT_EQ(MostPods(), 15);
  EXPECT_HAS(last_.err, "left out base/old.yaml");
}

TEST_F(Deployed, PlainFilesMustAgreeToo) {
  Write({{"prod/app.yaml", App("{maxReplicaCount: 50}")}, {"staging/app.yaml", App()}});
  EXPECT_EQ(MostPods(), -1);
  EXPECT_HAS(last_.err, "differs between prod/app.yaml and staging/app.yaml");
  EXPECT_EQ(MostPods(".", App("{maxReplicaCount: 8}")), 8);
}

TEST_F(Deployed, LimitsShowOnlyUnderAQuotaOnThem) {
  Write({{"app.yaml", Workload("{name: app, resources: {limits: {cpu: 2, memory: 1Gi}}}") + "---\n" +
                          Scaler("{maxReplicaCount: 5}")},
         {"quota.yaml", Of("ResourceQuota", "{hard: {limits.cpu: 4}}")}});
  EXPECT_EQ(MostPods(), 5);
  const Value resources = (*ParseJson(last_.out))["namespaces"].At(0)["resources"];
  EXPECT_EQ(resources["limits.cpu"], Yaml("{now: 2, atMaximum: 10, quota: 4}"));
  EXPECT_TRUE(resources["limits.memory"].is_null());
}

TEST_F(Deployed, TheSettingsApply) {
  Write({{"app.yaml", App("{maxReplicaCount: 5, fallback: {failureThreshold: 3, replicas: 9}}")},
         {"testdata/app.yaml", Replace(App(), "orders", "sample")}});
  EXPECT_EQ(MostPods(), 10);
  Write({{".scalegate.yaml", "{exclude: [testdata], kedaVersion: '2.16'}"}});
  EXPECT_EQ(MostPods(), 9);
}

}  // namespace
}  // namespace scalegate::cli
