#pragma once

#include <string>
#include <vector>

#include "scaling/simulation/simulation.h"

// What a reader should know of a scaler before giving it a load.
namespace scalegate::scaling {

// Which values of one metric give how many replicas.
struct Ranges {
  struct Cell {
    std::string values;  // "to 100", "over 950", or "..." where cells are left out.
    std::string replicas;
  };

  std::string metric;
  std::string rule;  // "one replica for every 50 (lagThreshold)".
  std::vector<Cell> cells{};
};

struct Fact {
  std::string topic;
  std::string text;
};

struct Lesson {
  std::vector<Ranges> ranges{};
  std::vector<Fact> facts{};
  std::string caption{};       // Of the scenario.
  Scenario scenario{};         // A burst that comes and goes, or else a week of cron triggers.
  std::vector<Fact> delays{};  // On the way up and on the way down.
};

// Makes up the requests that are unknown, and says so.
std::vector<std::string> AssumeRequests(Autoscaler& scaler);

// Removes the loads of cron triggers. Each load must name a trigger.
void FollowSchedules(const Autoscaler& scaler, Scenario& scenario);

// `scaler` has its requests, and `scenario` has no loads.
Result<Lesson> Teach(const Autoscaler& scaler, const Scenario& scenario);

}  // namespace scalegate::scaling
