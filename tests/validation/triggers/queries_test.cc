#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "validation/triggers/queries/query.h"

namespace scalegate::triggers {
namespace {

// The flaw, or else the measure, or else nothing. The workload is "worker".
std::string Verdict(std::string_view language, std::string_view query) {
  const QueryReading reading =
      std::ranges::find(QueryLanguages(), language, &QueryLanguage::name)->Read(query, "worker");
  if (reading.flaw) return reading.flaw->why + "; " + reading.flaw->fix;
  if (reading.several_series) return reading.several_series->why;
  return reading.measure == Measure::kUnknown ? "" : std::string(Describe(reading.measure));
}

struct Case {
  std::string_view query;
  std::string_view says{};  // Empty if nothing must be said.
};

void Expect(std::string_view language, std::initializer_list<Case> cases) {
  for (const Case& c : cases) {
    const std::string verdict = Verdict(language, c.query);
    EXPECT_TRUE(c.says.empty() ? verdict.empty() : verdict.find(c.says) != std::string::npos)
        << c.query << " got: " << verdict;
  }
}

TEST(Promql, FindsValuesThatAreNoTotal) {
  Expect("promql",
         {
             {"histogram_quantile(0.95, sum by (le) (rate(request_seconds_bucket[5m])))", "a quantile"},
             {"1000 * histogram_quantile(0.9, sum(rate(a_bucket[5m])) by (le)) or vector(0)", "a quantile"},
             {"max(rpc_seconds{quantile='0.99'})", "a quantile"},
             {"avg(avg_over_time(request_latency_ms[5m]))", "a latency"},
             {"job:http_request_duration_seconds:p99", "a latency"},
             {"sum(rate(a_duration_seconds_sum[1m])) / sum(rate(a_duration_seconds_count[1m]))", "a latency"},
             {"sum(rate(a_total{code=~'5..'}[1m])) / sum(rate(a_total[1m])) * 100", "a ratio"},
             {"avg(pool_threads_busy / on (pod) pool_threads_max)", "a ratio"},
             {"1 - sum(workers_idle) / sum(workers)", "a ratio"},
             {"avg(DCGM_FI_DEV_GPU_UTIL)", "a ratio"},
             {"avg(rate(container_cpu_usage_seconds_total{pod=~'worker-.*'}[2m])) * 100", "one pod"},
             {"avg(sum by (pod) (rate(done_total{app='worker'}[2m])))", "one pod"},
             {"avg(open_sessions{pod=~'worker-.*'})", "one pod"},
             {"sum(rate(a_total[1m])) / count(up{app='worker'})", "one pod"},
         });
}

TEST(Promql, SaysNothingOfTotals) {
  Expect("promql", {
                       {"sum(rate(http_requests_total{deployment='worker'}[2m]))"},
                       {"avg(queue_messages_ready{queue=~'mail|sms'})"},
                       {"avg(queue_depth{pod=~'worker-.*'})"},
                       {"max(items_to_do{app='worker'})"},
                       {"max(rabbitmq_queue_messages{pod=~'rabbitmq-.*'})"},
                       {"sum(pool_threads_busy / pool_threads_max)"},
                       {"sum(cpu_utilization)"},
                       {"sum(rate(request_duration_seconds_sum[1m]))"},
                       {"rate(request_duration_seconds_count[1m])"},
                       {"sum(backlog) / 60"},
                       {"sum(backlog) / max(capacity)"},
                       {"sum(backlog) / sum(jobs_per_replica)"},
                       {"sum(lag) / count(lag)"},
                       {"avg(cpu_utilization) * count(up)"},
                       {"avg(cpu_utilization) * scalar(count(up))"},
                       {"ceil(avg(cpu_utilization) / 10)"},
                       {"max(latency_seconds) > bool 2"},
                       {"quantile_over_time(0.9, sum(backlog)[10m:1m])"},
                       {"sum(a) + sum(b offset 5m)"},
                   });
}

TEST(Promql, FindsResultsThatKedaCannotUse) {
  Expect("promql", {
                       {"scalar(sum(jobs))", "a scalar"},
                       {"2 * 5", "a scalar"},
                       {"jobs{queue='a'}[5m]", "a range"},
                       {"sum(rat(jobs_total[2m]))", "did you mean \"rate\""},
                       {"histogram_quantil(0.9, a)", "histogram_quantile"},
                       {"sum(rate(a[$__rate_interval]))", "\"$__rate_interval\""},
                       {"sum(rate(a[${__range}]))", "\"${__range}\""},
                       {"sum(a{namespace=\"$namespace\"})", "\"$namespace\""},
                       {"sum by (pod) (rate(a[1m]))", "each \"pod\""},
                       {"sum(a{queue=~'a|b'}) by (queue)", "each \"queue\""},
                       {"histogram_quantile(0.9, sum by (le, path) (a))", "each \"path\""},
                       {"rate(container_cpu_usage_seconds_total{pod=~'worker-.*'}[1m])", "each \"pod\""},
                       {"vector(100)"},
                       {"vector(scalar(a))"},
                       {"sum(a) / scalar(b)"},
                       {"sum by (queue) (a{queue='mail'})"},
                       {"sum by (namespace) (a)"},
                       {"sum by (group, topic) (lag{group='g'})"},
                       {"topk(1, sum by (pod) (a))"},
                       {"max(sum by (pod) (a))"},
                       {"sum(a{namespace='${NAMESPACE}', pod=~'$POD', path=~'/a$'})"},
                       {"sum(label_replace(a, 'b', '$name', 'c', '(?P<name>.*)'))"},
                   });
}

TEST(Promql, LeavesOtherDialectsAlone) {
  Expect("promql", {
                       {"SUM(rate(a))"},
                       {"sum(tmax_over_time(a[1m])) default 0"},
                       {"sum(mad_over_time(a[1m]) + ideriv(a) + xrate(a[1m]) + sum2(a))"},
                       {"WITH (rat(x) = rate(x)) sum(rat(a))"},
                       {"sum(a_function_of_next_year(a))"},
                   });
}

TEST(Logql, NeedsAMetricQuery) {
  Expect("logql", {
                      {"{app='a'} |= 'error' | json", "log lines"},
                      {"sum by (pod) (rate({app='a'}[1m]))", "each \"pod\""},
                      {"sum(count_over_tim({app='a'}[1m]))", "count_over_time"},
                      {"sum(rate({app='a'}[$__interval]))", "dashboard"},
                      {"max(quantile_over_time(0.9, {app='a'} | json | unwrap latency [1m]))", "a latency"},
                      {"sum(rate({app='a'} |= 'error' [1m])) / sum(rate({app='a'}[1m]))", "a ratio"},
                      {"sum(count_over_time({app='a'} |~ '(a|b)' | json | (a > 1 or b < 2) [1m]))"},
                      {"sum(bytes_rate({app='a'}[1m] |= 'x'))"},
                  });
}

TEST(Sql, NeedsOneColumnOfOneRow) {
  Expect("sql",
         {
             {"SELECT id, state FROM jobs", "several columns"},
             {"select * from jobs where not done", "several columns"},
             {"SELECT count(*) FROM jobs GROUP BY queue;", "each group"},
             {"SELECT count(*) FROM jobs WHERE $__timeFilter(at)", "dashboard"},
             {"SELECT AVG(CPUUtilization) FROM SCHEMA(\"AWS/EC2\", InstanceId)", "a ratio"},
             {"SELECT avg(latency_ms) FROM calls", "a latency"},
             {"SELECT COALESCE(SUM(n), 0) -- a, b\nFROM jobs WHERE state IN ('a,b', 'it''s')"},
             {"WITH a AS (SELECT x, y FROM t GROUP BY x, y), b AS (SELECT 1) SELECT count(*) FROM a, b"},
             {"SELECT count(*) FROM jobs GROUP BY queue ORDER BY 1 DESC LIMIT 1"},
             {"SELECT * FROM backlog_size"},
             {"SELECT * FROM backlog('mail') WHERE true"},
             {"SELECT count(*) FROM t WHERE data->>'$name' = 'a'"},
             {"DECLARE @a int, @b int; SELECT @a"},
             {"SELECT avg(backlog) FROM samples"},
         });
}

TEST(Nrql, NeedsOneNumber) {
  Expect(
      "nrql",
      {
          {"SELECT percentile(duration, 90) FROM Transaction", "percentile()"},
          {"FROM Transaction SELECT rate(count(*), 1 minute) timeseries", "TIMESERIES"},
          {"SELECT count(*), max(duration) FROM Transaction", "several values"},
          {"SELECT count(*) FROM Transaction FACET host", "each facet"},
          {"SELECT average(duration) * 1000 FROM Transaction", "a latency"},
          {"SELECT percentage(count(*), WHERE error IS true) FROM Transaction", "a ratio"},
          {"SELECT rate(count(*), 10 SECOND) FROM Transaction WHERE name = 'TIMESERIES' SINCE 1 MINUTE AGO"},
          {"SELECT max(n) FROM (SELECT count(*) AS n FROM Transaction TIMESERIES)"},
          {"SELECT latest(queue.depth) FROM Metric FACET queue LIMIT 1"},
      });
}

TEST(Kusto, NeedsOneRow) {
  Expect("kusto", {
                      {"Jobs | summarize count() by bin(TimeGenerated, 1m)", "summarize"},
                      {"requests | summarize value = avg(duration)", "a latency"},
                      {"Jobs | summarize n = count() by Queue | summarize max(n)"},
                      {"Jobs | summarize count() // by queue"},
                      {"let a = T | summarize count() by b; print 1"},
                  });
}

TEST(Datadog, NeedsOneSeries) {
  Expect("datadog", {
                        {"sum:orders.waiting{env:prod} by {queue}", "each \"queue\""},
                        {"sum:a{*},sum:b{*}", "list of queries"},
                        {"sum:a{$env}", "dashboard"},
                        {"p95:trace.http.request{service:worker}", "a quantile"},
                        {"avg:trace.http.request.duration{service:worker}", "a latency"},
                        {"avg:kubernetes.cpu.usage.total{kube_deployment:worker}", "one pod"},
                        {"sum:errors{*}.as_count() / sum:hits{*}.as_count()", "a ratio"},
                        {"sum:orders.waiting{env:prod,queue:mail} by {queue}"},
                        {"top(sum:a{*} by {host}, 1, 'mean', 'desc')"},
                        {"per_second(sum:http.requests{a:b}).rollup(max, 300) / 180"},
                        {"avg:aws.sqs.approximate_number_of_messages_visible{queuename:mail}"},
                    });
}

TEST(MetricNames, AreReadByWholeWords) {
  Expect("metric-name", {
                            {"TargetResponseTime", "a latency"},
                            {"CPUUtilization", "a ratio"},
                            {"Percentage CPU", "a ratio"},
                            {"builtin:service.response.time:avg", "a latency"},
                            {"stats.p99", "a quantile"},
                            {"ApproximateNumberOfMessagesVisible"},
                            {"PendingOperations"},
                            {"latency.count"},
                            {"jobs:filter(eq(\"service\",\"latency-probe\"))"},
                        });
  Expect("monitoring-filter", {
                                  {"metric.type=\"run.googleapis.com/request_latencies\"", "a latency"},
                                  {"metric.type=\"a.com/depth\" AND resource.label.name=\"latency\""},
                              });
  Expect("graphite",
         {{"averageSeries(web.*.latency.mean)", "a latency"}, {"latency-probe.queue.mail.depth"}});
  Expect("flux", {{"from(bucket: \"a\") |> range(start: v.timeRangeStart)", "dashboard"},
                  {"from(bucket: \"a\") |> range(start: -5m)"}});
}

TEST(Queries, AnySequenceOfTokensGetsACompleteAnswer) {
  constexpr std::string_view kTokens[] = {
      "(",   ")",   "{",    "}",   "[",       "]",       ",",      "/",          "*", "-", "|",
      ";",   "'",   "'a'",  "=",   "=~",      "$",       "$__",    ":",          ".", "1", " ",
      "sum", "avg", " by ", "pod", "latency", "select ", " from ", "summarize ", "--"};
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string query;
    for (size_t count = random() % 14; count > 0; --count) query += kTokens[random() % std::size(kTokens)];
    for (const QueryLanguage& language : QueryLanguages()) {
      const QueryReading reading = language.Read(query, "worker");
      for (const auto& flaw : {reading.flaw, reading.several_series})
        ASSERT_FALSE(flaw && (flaw->why.empty() || flaw->fix.empty())) << query;
    }
  }
  EXPECT_EQ(Verdict("promql", std::string(2000, '(') + "1" + std::string(2000, ')')), "");
}

}  // namespace
}  // namespace scalegate::triggers
