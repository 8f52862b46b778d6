#include "tests/bench/load.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <stdexcept>
#include <thread>

#include <poll.h>

#include "tests/webhook/client.h"

namespace scalegate::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kConnections = 16;
constexpr size_t kRounds = 9;
constexpr size_t kReviewsPerRound = 5'000;
constexpr int kPatienceMilliseconds = 60'000;

void RequirePlainAllow(const test::Reply& reply) {
  const auto has = [&](std::string_view text) { return reply.body.find(text) != std::string::npos; };
  if (reply.status != 200 || !has(R"("allowed":true)") || has(R"("warnings")")) {
    throw std::runtime_error("a review was not plainly allowed: " + reply.head + reply.body);
  }
}

Cost Median(const std::vector<Cost>& rounds) {
  std::vector<double> cpu;
  std::vector<double> p99;
  for (const Cost& round : rounds) {
    cpu.push_back(round.cpu_us);
    p99.push_back(round.p99_us);
  }
  return {Quantile(cpu, 0.5), Quantile(p99, 0.5)};
}

}  // namespace

Cost RunLoad(const test::ServedProcess& server, const std::string& request, size_t reviews) {
  std::deque<test::Client> clients;
  std::vector<pollfd> sockets;
  while (clients.size() < kConnections) {
    RequirePlainAllow(clients.emplace_back(server.port()).Call(request));  // Handshakes are not measured.
    sockets.push_back({clients.back().descriptor(), POLLIN, 0});
  }
  std::vector<Clock::time_point> sent_at(kConnections);
  size_t sent = 0;
  const auto send = [&](size_t index) {
    if (sent++ >= reviews) return;
    sent_at[index] = Clock::now();
    clients[index].Send(request);
  };

  std::vector<double> latencies;
  latencies.reserve(reviews);
  const double cpu_before = server.CpuSeconds();
  for (size_t index = 0; index < kConnections; ++index) send(index);
  while (latencies.size() < reviews) {
    if (poll(sockets.data(), sockets.size(), kPatienceMilliseconds) <= 0)
      throw std::runtime_error("no reply");
    for (size_t index = 0; index < kConnections; ++index) {
      if (sockets[index].revents == 0) continue;
      RequirePlainAllow(clients[index].Receive());
      latencies.push_back(std::chrono::duration<double, std::micro>(Clock::now() - sent_at[index]).count());
      send(index);
    }
  }
  const double cpu_us = (server.CpuSeconds() - cpu_before) * 1e6 / static_cast<double>(reviews);
  return {cpu_us, Quantile(std::move(latencies), 0.99)};
}

double CpuOfOneMs(const test::ServedProcess& server, const std::string& request) {
  test::Client client(server.port());
  std::vector<double> costs;
  while (costs.size() < kRounds) {
    const double before = server.CpuSeconds();
    RequirePlainAllow(client.Call(request));
    std::this_thread::sleep_for(
        std::chrono::milliseconds(20));  // The server frees the review after its reply.
    costs.push_back((server.CpuSeconds() - before) * 1e3);
  }
  return Quantile(costs, 0.5);
}

Comparison Compare(const test::ServedProcess& subject, const test::ServedProcess& reference,
                   const std::string& request) {
  std::vector<Cost> subjects;
  std::vector<Cost> references;
  for (size_t round = 0; round < kRounds; ++round) {
    subjects.push_back(RunLoad(subject, request, kReviewsPerRound));
    references.push_back(RunLoad(reference, request, kReviewsPerRound));
  }
  return {Median(subjects), Median(references)};
}

double Quantile(std::vector<double> samples, double share) {
  const auto place =
      samples.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(samples.size() - 1));
  std::ranges::nth_element(samples, place);
  return *place;
}

}  // namespace scalegate::bench
