#include "capacity/node_packing.h"

#include <algorithm>
#include <tuple>

#include "document/json/json.h"
#include "inventory/pod_requests.h"

namespace scalegate::capacity {
namespace {

// One amount for each resource that any pod requests, since a large cluster takes millions of comparisons.
using Amounts = std::vector<Quantity>;

// Nodes that are alike and equally full, so that a maximum of millions costs no more than one of ten.
struct Bin {
  size_t machine;
  Amounts free;
  int64_t nodes = 1;
};

struct Batch {
  const Demand* demand;
  Amounts requests;
  const std::vector<bool>* admitted;  // By machine.
  size_t choices;
};

int64_t PodsWithin(const Amounts& requests, const Amounts& free) {
  for (size_t index = 0; index < requests.size(); ++index) {
    if (requests[index] > Quantity() && requests[index] > free[index]) return 0;
  }
  int64_t pods = INT32_MAX;
  for (size_t index = 0; index < requests.size(); ++index) {
    if (requests[index] > Quantity())
      pods = std::min(pods, inventory::TimesWithin(requests[index], free[index]));
  }
  return pods;
}

Amounts Subtract(Amounts free, const Amounts& requests, int64_t pods) {
  for (size_t index = 0; index < free.size(); ++index) free[index] = free[index] - requests[index] * pods;
  return free;
}

class Packer {
 public:
  explicit Packer(const CapacityInput& input) : input_(input) {
    for (const Demand& demand : input.demands) {
      for (const auto& request : demand.requests) resources_.emplace(request.first, resources_.size());
    }
    std::map<std::pair<Quantity, int64_t>, size_t> sizes;
    for (const Machine& machine : input.machines) {
      const inventory::Resources& allocatable = machine.node.allocatable;
      Amounts& room = empty_.emplace_back(resources_.size());
      for (const auto& [name, index] : resources_) {
        const bool unreported = !allocatable.contains(name) && !inventory::IsExtendedResource(name);
        room[index] = unreported ? Quantity::FromInteger(INT64_MAX) : inventory::AmountOf(allocatable, name);
      }
      // Nodes of one type differ by a few KiB.
      const int64_t gibibytes =
          inventory::TimesWithin(Quantity::FromInteger(1 << 30), inventory::AmountOf(allocatable, "memory"));
      size_of_.push_back(
          sizes.emplace(std::pair(inventory::AmountOf(allocatable, "cpu"), gibibytes), sizes.size())
              .first->second);
    }
  }

  NodeNeed Pack() {
    std::vector<Batch> batches;
    for (const Demand& demand : input_.demands) batches.push_back(MakeBatch(demand));
    PlaceFixed(batches);
    std::erase_if(batches, [](const Batch& batch) {
      return batch.demand->on_every_node || !batch.demand->node.empty();
    });
    std::ranges::stable_sort(batches, {}, [](const Batch& batch) {
      const inventory::Resources& requests = batch.demand->requests;
      return std::tuple(batch.choices, -inventory::AmountOf(requests, "cpu").nanos(),
                        -inventory::AmountOf(requests, "memory").nanos());
    });
    for (const Batch& batch : batches) Place(batch);
    std::ranges::sort(need_.unplaceable);
    return need_;
  }

 private:
  Batch MakeBatch(const Demand& demand) {
    Amounts requests(resources_.size());
    for (const auto& [name, amount] : demand.requests) requests[resources_.at(name)] = amount;
    const auto [entry, is_new] = admitted_.try_emplace(ToJson(demand.placement));
    std::vector<bool>& admitted = entry->second;
    if (is_new) {
      for (const Machine& machine : input_.machines)
        admitted.push_back(CanSchedule(machine, demand.placement));
    }
    return {&demand, std::move(requests), &admitted,
            static_cast<size_t>(std::count(admitted.begin(), admitted.end(), true))};
  }

  // DaemonSets take their share of new nodes too, and single pods only of the node that they are on.
  void PlaceFixed(const std::vector<Batch>& batches) {
    std::map<std::string_view, size_t> by_name;
    for (size_t machine = 0; machine < empty_.size(); ++machine) {
      for (const Batch& batch : batches) {
        if (batch.demand->on_every_node && (*batch.admitted)[machine]) {
          empty_[machine] = Subtract(empty_[machine], batch.requests, 1);
        }
      }
      bins_.push_back({machine, empty_[machine]});
      by_name[input_.machines[machine].node.key.name] = machine;
    }
    for (const Batch& batch : batches) {
      const auto node = by_name.find(batch.demand->node);
      if (node != by_name.end())
        bins_[node->second].free = Subtract(bins_[node->second].free, batch.requests, 1);
    }
  }

  // Returns the pods that are left. A bin splits into the nodes that were filled, one filled in part, and the
  // rest.
  int64_t Fill(size_t index, const Batch& batch, int64_t pods) {
    const int64_t each =
        (*batch.admitted)[bins_[index].machine] ? PodsWithin(batch.requests, bins_[index].free) : 0;
    if (each == 0) return pods;
    const Bin bin = bins_[index];
    const int64_t filled = std::min(bin.nodes, pods / each);
    const int64_t in_part = filled < bin.nodes ? pods % each : 0;
    const int64_t partly_filled = in_part > 0 ? 1 : 0;
    std::vector<Bin> parts = {{bin.machine, Subtract(bin.free, batch.requests, each), filled},
                              {bin.machine, Subtract(bin.free, batch.requests, in_part), partly_filled},
                              {bin.machine, bin.free, bin.nodes - filled - partly_filled}};
    std::erase_if(parts, [](const Bin& part) { return part.nodes == 0; });
    bins_[index] = parts.front();
    bins_.insert(bins_.end(), parts.begin() + 1, parts.end());
    return pods - filled * each - in_part;
  }

  std::optional<size_t> ChooseMachine(const Batch& batch) const {
    std::vector<size_t> alike(empty_.size());
    std::optional<size_t> best;
    std::pair<size_t, int64_t> best_score;
    // Backwards, so that the first by name stands for its size.
    for (size_t machine = empty_.size(); machine-- > 0;) {
      const int64_t pods = (*batch.admitted)[machine] ? PodsWithin(batch.requests, empty_[machine]) : 0;
      if (pods == 0) continue;
      if (const std::pair score(++alike[size_of_[machine]], pods); score > best_score) {
        best = machine;
        best_score = score;
      }
    }
    return best;
  }

  void Place(const Batch& batch) {
    int64_t pods = batch.demand->at_maximum;
    for (size_t index = 0; index < bins_.size() && pods > 0; ++index) pods = Fill(index, batch, pods);
    if (pods == 0) return;
    const std::optional<size_t> machine = ChooseMachine(batch);
    if (!machine) return need_.unplaceable.push_back(batch.demand->key);
    const int64_t each = PodsWithin(batch.requests, empty_[*machine]);
    const int64_t nodes = (pods + each - 1) / each;
    bins_.push_back({*machine, empty_[*machine], nodes});
    Fill(bins_.size() - 1, batch, pods);
    need_.more_like[input_.machines[*machine].node.key.name] += nodes;
    need_.more += nodes;
  }

  const CapacityInput& input_;
  std::map<std::string_view, size_t> resources_;       // The index of each in Amounts.
  std::vector<Amounts> empty_;                         // By machine: the room in a new node like it.
  std::vector<size_t> size_of_;                        // By machine: equal for those of one size.
  std::map<std::string, std::vector<bool>> admitted_;  // By placement.
  std::vector<Bin> bins_;
  NodeNeed need_;
};

}  // namespace

NodeNeed PackNodes(const CapacityInput& input) { return Packer(input).Pack(); }

}  // namespace scalegate::capacity
