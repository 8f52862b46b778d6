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
// A shared machine changes speed within a second, so a turn lasts about a fiftieth of one.
constexpr size_t kTurns = 151;
constexpr size_t kReviewsPerTurn = 320;
constexpr size_t kSingleReviews = 9;
constexpr int kPatienceMilliseconds = 60'000;

void RequirePlainAllow(const test::Reply& reply) {
  const auto has = [&](std::string_view text) { return reply.body.find(text) != std::string::npos; };
  if (reply.status != 200 || !has(R"("allowed":true)") || has(R"("warnings")")) {
    throw std::runtime_error("a review was not plainly allowed: " + reply.head + reply.body);
  }
}

// While it lives, the load has one CPU and the servers another. Left to the scheduler, a server sometimes
// shares the load's CPU, which changes what a review costs.
class SeparateCpus {
 public:
  explicit SeparateCpus(std::initializer_list<const test::ServedProcess*> servers) {
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    std::vector<int> cpus;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
      if (CPU_ISSET(cpu, &allowed_)) cpus.push_back(cpu);
    }
    Pin(0, cpus.front());
    for (const test::ServedProcess* server : servers) {
      for (const std::filesystem::path& thread : server->Threads())
        Pin(std::stoi(thread.filename()), cpus.back());
    }
  }
  ~SeparateCpus() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

 private:
  static void Pin(pid_t thread, int cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    sched_setaffinity(thread, sizeof only, &only);
  }

  cpu_set_t allowed_;
};

class Load {
 public:
  Load(const test::ServedProcess& server, const std::string& request) : server_(server), request_(request) {
    while (clients_.size() < kConnections) {
      RequirePlainAllow(clients_.emplace_back(server.port()).Call(request));  // Handshakes are not measured.
      sockets_.push_back({clients_.back().descriptor(), POLLIN, 0});
    }
  }

  // Returns the server's CPU for one review, in microseconds.
  double Run(size_t reviews) {
    std::vector<Clock::time_point> sent_at(kConnections);
    size_t sent = 0;
    const auto send = [&](size_t index) {
      if (sent++ >= reviews) return;
      sent_at[index] = Clock::now();
      clients_[index].Send(request_);
    };

    const size_t wanted = latencies_.size() + reviews;
    const double cpu_before = SettledCpuSeconds();
    for (size_t index = 0; index < kConnections; ++index) send(index);
    while (latencies_.size() < wanted) {
      if (poll(sockets_.data(), sockets_.size(), kPatienceMilliseconds) <= 0)
        throw std::runtime_error("no reply");
      for (size_t index = 0; index < kConnections; ++index) {
        if (sockets_[index].revents == 0) continue;
        RequirePlainAllow(clients_[index].Receive());
        latencies_.push_back(
            std::chrono::duration<double, std::micro>(Clock::now() - sent_at[index]).count());
        send(index);
      }
    }
    return costs_.emplace_back((SettledCpuSeconds() - cpu_before) * 1e6 / static_cast<double>(reviews));
  }

  Cost Summary() const { return {Quantile(costs_, 0.5), Quantile(latencies_, 0.99)}; }

 private:
  // The kernel brings a thread's time up to date when it goes to sleep.
  double SettledCpuSeconds() const {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return server_.CpuSeconds();
  }

  const test::ServedProcess& server_;
  const std::string& request_;
  std::deque<test::Client> clients_;
  std::vector<pollfd> sockets_;
  std::vector<double> costs_;
  std::vector<double> latencies_;
};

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

Comparison Compare(const test::ServedProcess& subject, const test::ServedProcess& reference,
                   const std::string& request) {
  const SeparateCpus cpus({&subject, &reference});
  Load on_subject(subject, request);
  Load on_reference(reference, request);
  std::vector<double> ratios;
  while (ratios.size() < kTurns) {
    const double subject_us = on_subject.Run(kReviewsPerTurn);
    ratios.push_back(subject_us / on_reference.Run(kReviewsPerTurn));
  }
  return {on_subject.Summary(), on_reference.Summary(), Quantile(std::move(ratios), 0.5)};
}

double Quantile(std::vector<double> samples, double share) {
  const auto place =
      samples.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(samples.size() - 1));
  std::ranges::nth_element(samples, place);
  return *place;
}

}  // namespace scalegate::bench
