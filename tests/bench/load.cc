#include "tests/bench/load.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <filesystem>
#include <stdexcept>
#include <thread>

#include <poll.h>
#include <sched.h>

#include "tests/webhook/client.h"

namespace scalegate::bench {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t kConnections = 16;
// A shared machine is often slowed by its neighbours, but seldom for all of many short turns.
constexpr size_t kTurns = 1501;
constexpr size_t kReviewsPerTurn = 64;
constexpr size_t kLatencyTurns = 9;
constexpr size_t kReviewsPerLatencyTurn = 2'000;
constexpr size_t kSingleReviews = 9;
constexpr int kPatienceMilliseconds = 60'000;

void RequirePlainAllow(const test::Reply& reply) {
  const auto has = [&](std::string_view text) { return reply.body.find(text) != std::string::npos; };
  if (reply.status != 200 || !has(R"("allowed":true)") || has(R"("warnings")")) {
    throw std::runtime_error("a review was not plainly allowed: " + reply.head + reply.body);
  }
}

// While it lives, the load and the servers share one CPU, and none interrupts another. A server then answers
// all the connections each time that it wakes. On two CPUs, how often each side wakes the other changes from
// run to run, and in a virtual machine a wake-up costs a third as much as a review.
class SharedCpu {
 public:
  explicit SharedCpu(std::initializer_list<const test::ServedProcess*> servers) {
    for (const test::ServedProcess* server : servers) {
      for (const std::filesystem::path& thread : server->Threads())
        threads_.push_back(std::stoi(thread.filename()));
    }
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(sched_getcpu(), &only);
    Schedule(only, SCHED_BATCH);
  }
  ~SharedCpu() { Schedule(allowed_, SCHED_OTHER); }

 private:
  void Schedule(const cpu_set_t& cpus, int policy) const {
    const sched_param no_priority{};
    for (const pid_t thread : threads_) {
      sched_setaffinity(thread, sizeof cpus, &cpus);
      sched_setscheduler(thread, policy, &no_priority);
    }
  }

  std::vector<pid_t> threads_ = {0};  // 0 is the caller's.
  cpu_set_t allowed_;
};

struct Cost {
  double cpu_us;  // The server's, for one review.
  double p99_us;
};

class Load {
 public:
  Load(const test::ServedProcess& server, const std::string& request) : server_(server), request_(request) {
    while (clients_.size() < kConnections) {
      RequirePlainAllow(clients_.emplace_back(server.port()).Call(request));  // Handshakes are not measured.
      sockets_.push_back({clients_.back().descriptor(), POLLIN, 0});
    }
  }

  Cost Run(size_t reviews) {
    std::vector<Clock::time_point> sent_at(kConnections);
    size_t sent = 0;
    const auto send = [&](size_t index) {
      if (sent++ >= reviews) return;
      sent_at[index] = Clock::now();
      clients_[index].Send(request_);
    };

    std::vector<double> latencies;
    latencies.reserve(reviews);
    const double cpu_before = server_.CpuSeconds();
    for (size_t index = 0; index < kConnections; ++index) send(index);
    while (latencies.size() < reviews) {
      if (poll(sockets_.data(), sockets_.size(), kPatienceMilliseconds) <= 0)
        throw std::runtime_error("no reply");
      for (size_t index = 0; index < kConnections; ++index) {
        if (sockets_[index].revents == 0) continue;
        RequirePlainAllow(clients_[index].Receive());
        latencies.push_back(std::chrono::duration<double, std::micro>(Clock::now() - sent_at[index]).count());
        send(index);
      }
    }
    return {(server_.CpuSeconds() - cpu_before) * 1e6 / static_cast<double>(reviews),
            Quantile(std::move(latencies), 0.99)};
  }

 private:
  const test::ServedProcess& server_;
  const std::string& request_;
  std::deque<test::Client> clients_;
  std::vector<pollfd> sockets_;
};

// Puts the load on two servers by turns, so that both meet the same noise, and takes `figure` from each turn.
Comparison TakeTurns(Load subject, Load reference, size_t turns, size_t reviews, double Cost::*figure,
                     double share) {
  std::vector<double> subjects;
  std::vector<double> references;
  while (subjects.size() < turns) {
    subjects.push_back(subject.Run(reviews).*figure);
    references.push_back(reference.Run(reviews).*figure);
  }
  return {Quantile(subjects, share), Quantile(references, share),
          Quantile(subjects, 0.5) / Quantile(references, 0.5)};
}

}  // namespace

void RunLoad(const test::ServedProcess& server, const std::string& request, size_t reviews) {
  Load(server, request).Run(reviews);
}

double CpuOfOneMs(const test::ServedProcess& server, const std::string& request) {
  test::Client client(server.port());
  std::vector<double> costs;
  while (costs.size() < kSingleReviews) {
    const double before = server.CpuSeconds();
    RequirePlainAllow(client.Call(request));
    std::this_thread::sleep_for(
        std::chrono::milliseconds(20));  // The server frees the review after its reply.
    costs.push_back((server.CpuSeconds() - before) * 1e3);
  }
  return Quantile(costs, 0.5);
}

Comparison CompareCpu(const test::ServedProcess& subject, const test::ServedProcess& reference,
                      const std::string& request) {
  const SharedCpu cpu({&subject, &reference});
  return TakeTurns({subject, request}, {reference, request}, kTurns, kReviewsPerTurn, &Cost::cpu_us, 0);
}

Comparison CompareP99(const test::ServedProcess& subject, const test::ServedProcess& reference,
                      const std::string& request) {
  return TakeTurns({subject, request}, {reference, request}, kLatencyTurns, kReviewsPerLatencyTurn,
                   &Cost::p99_us, 0.5);
}

double Quantile(std::vector<double> samples, double share) {
  const auto place =
      samples.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(samples.size() - 1));
  std::ranges::nth_element(samples, place);
  return *place;
}

}  // namespace scalegate::bench
