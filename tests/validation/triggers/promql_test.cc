#include "validation/triggers/grammars/promql.h"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <random>
#include <set>

#include <gtest/gtest.h>

#include "document/json/json.h"

namespace scalegate::triggers {
namespace {

using Texts = std::initializer_list<std::string_view>;

constexpr std::string_view kQueries[] = {
    R"(sum(rate(http_requests_total{job="api", code=~"5..",}[2m])) by (pod))",
    R"(histogram_quantile(0.9, sum by (le) (rate(latency_bucket{path!='/a]'}[5m] offset 1h))))",
    "# backlog (smoothed\nmax_over_time(sum(jobs{queue=~\"mail\\\\(.*\", path!~`[{]x`})[5m:30s]) or "
    "vector(0)",
    R"q(label_replace({__name__="up", or="x"}, "a", "${1}", "b", "(.*)") * on (a) group_left () node:load:1m{})q",
};

TEST(PromQl, ExtensionsPass) {
  for (const std::string_view query :
       Texts{R"({"http.requests", "service.name"="api"})",             // Prometheus 3.
             R"(sum(xrate(jobs{a="1"}[5m])))",                         // Thanos.
             R"(jobs.total{a.b="1" or c="x" + "y"}[1.5i] default 0)",  // MetricsQL.
             R"(WITH (f = {job="api"}, p = "x") jobs{f, a=p + "y"})", R"(foo\(bar{a\-b="1"})",
             R"(sum(rate({app="x"} |= "(" | json | line_format "{{.a}}" [1m])))",  // LogQL.
             R"(sum(${METRIC}{job="{{ .job }}"}))", "sum(jobs{ {{ .labels }} })"}) {
    const auto flaw = DiagnoseQuery(query);
    EXPECT_FALSE(flaw) << query << " " << flaw->why;
  }
}

TEST(PromQl, NamesTheFault) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"sum(rate(a[1m])", R"(a "(" that is never closed)"},
      {"sum(a))", "closes nothing"},
      {"sum(a[1m))", "closes nothing"},
      {R"(a{b="c})", "quote"},
      {R"(a{b="c")", "never closed"},
      {R"(rate(a{b="c"[2m]}))", R"(has "[" in a label selector)"},
      {"a{code=500}", "a value in quotes"},
      {R"(a{b=="c"})", "a value in quotes"},
      {R"(a{b="c" d="e"})", "a comma"},
      {"a{b}", "=~"},
  };
  for (const auto& [query, says] : cases) {
    const auto flaw = DiagnoseQuery(query);
    ASSERT_TRUE(flaw) << query;
    EXPECT_NE(flaw->why.find(says), std::string::npos) << flaw->why;
  }
}

TEST(PromQl, MetricSelectors) {
  for (const std::string_view text : Texts{"depth", "job:depth", R"( depth {a="b"} )", R"({"a.b"})"})
    EXPECT_FALSE(DiagnoseMetricSelector(text)) << text;
  for (const std::string_view text :
       Texts{"queues.0.depth", "queue-depth", "sum(depth)", "depth[5m]", "depth{a=b}", "1st"})
    EXPECT_TRUE(DiagnoseMetricSelector(text)) << text;
}

// The lines of a rule file, counted from 1, on which promtool finds an error.
std::set<size_t> LinesThatPromtoolRefuses(const std::string& path) {
  const std::string output = path + ".out";
  EXPECT_NE(std::system(("promtool check rules '" + path + "' >'" + output + "' 2>&1").c_str()), 0);
  std::set<size_t> lines;
  std::ifstream file(output);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(path + ": "))
      lines.insert(std::strtoul(line.c_str() + path.size() + 2, nullptr, 10));
  }
  return lines;
}

TEST(PromQl, RefusesOnlyWhatPromtoolRefuses) {
  constexpr std::string_view kInserted = "()[]{}\"'`,=~!# \\";
  std::vector<std::string> queries(std::begin(kQueries), std::end(kQueries));
  std::mt19937 random(1);
  while (queries.size() < 2000) {
    std::string query(kQueries[random() % std::size(kQueries)]);
    for (size_t changes = 1 + random() % 2; changes > 0; --changes) {
      const size_t at = random() % query.size();
      if (random() % 2 == 0) {
        query.erase(at, 1);
      } else {
        query.insert(at, 1, kInserted[random() % kInserted.size()]);
      }
    }
    queries.push_back(query);
  }
  constexpr size_t kFirstLine = 4;
  const std::string path = testing::TempDir() + "rules.yaml";
  {
    std::ofstream file(path);
    file << "groups:\n- name: g\n  rules:\n";
    for (const std::string& query : queries) file << "  - {record: r, expr: " << ToJson(query) << "}\n";
  }
  const std::set<size_t> refused = LinesThatPromtoolRefuses(path);
  ASSERT_FALSE(refused.empty()) << "is promtool on PATH?";
  EXPECT_GE(*refused.begin(), kFirstLine + std::size(kQueries));
  size_t caught = 0;
  for (size_t index = 0; index < queries.size(); ++index) {
    if (!DiagnoseQuery(queries[index])) continue;
    ++caught;
    EXPECT_TRUE(refused.contains(kFirstLine + index)) << queries[index];
  }
  std::cout << "caught " << caught << " of the " << refused.size() << " that promtool refuses\n";
  // The rest have a misspelt function, a bad duration or the like.
  EXPECT_GT(caught, refused.size() / 2);
}

}  // namespace
}  // namespace scalegate::triggers
