// `capacity` on a repository, which must count what it deploys.
#include "tests/lint/repository.h"

namespace scalegate::cli {
namespace {

class Deployed : public Repository {
 protected:
  // In all namespaces. It is -1 if the command fails.
  int64_t MostPods(const std::string& path = ".") {
    last_ = e2e::Execute({binary_, "capacity", "-o", "json", path});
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

TEST_F(Deployed, AChartCountsWithItsDefaultsAndNamesTheValuesLeftOut) {
  Write({{"shop/Chart.yaml", "{apiVersion: v2, name: shop, version: 1.0.0}"},
         {"shop/values.yaml", "max: 6"},
         {"shop/values-prod.yaml", "max: 60"},
         {"shop/templates/app.yaml", Replace(App("{maxReplicaCount: 99}"), "99", "{{ .Values.max }}")}});
  EXPECT_EQ(MostPods(), 6);
  EXPECT_HAS(last_.err, "left out shop/values-prod.yaml");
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
