#include "inventory/inventory.h"

#include <algorithm>
#include <array>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <tuple>

#include <absl/container/btree_set.h>
#include <boost/mp11/algorithm.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include "inventory/abridge.h"
#include "inventory/ceiling.h"
#include "inventory/packing.h"
#include "inventory/routes.h"

namespace scalegate::inventory {
namespace {

// Something that a summary can be found by, hashed. Look-ups that can lead to a denial check what they find.
using Term = uint64_t;

Term Extend(Term term, std::string_view text) {
  return term * 0x100000001B3 + std::hash<std::string_view>()(text);
}

Term MakeTerm(std::initializer_list<std::string_view> parts) {
  Term term = 0;
  for (const std::string_view part : parts) term = Extend(term, part);
  return term;
}

Term KeyTerm(std::string_view relation, const ObjectKey& key) {
  return MakeTerm({relation, key.group, key.kind, key.ns, key.name});
}
Term TargetTerm(const ObjectKey& target) { return KeyTerm("target", target); }
Term AuthenticationTerm(const ObjectKey& key) { return KeyTerm("authentication", key); }
Term VerticalTerm(const ObjectKey& target) { return KeyTerm("vertical", target); }
Term HpaNameTerm(std::string_view ns, std::string_view name) { return MakeTerm({"hpa", ns, name}); }
Term KindTerm(std::string_view kind, std::string_view ns) { return MakeTerm({"kind", kind, ns}); }

Term SelectorTerm(std::string_view ns, const Labels& selector) {
  Term term = MakeTerm({"selector", ns});
  for (const auto& [key, value] : selector) term = Extend(Extend(term, key), value);
  return term;
}

std::vector<Term> NodeTerms(const Labels& labels) {
  std::vector<Term> terms = {KindTerm("Node", "")};
  for (const auto& [key, value] : labels) terms.push_back(MakeTerm({"node", key, value}));
  return terms;
}

std::vector<Term> BudgetTerms(std::string_view ns, const Labels& selector) {
  std::vector<Term> terms;
  for (const auto& [key, value] : selector) terms.push_back(MakeTerm({"budget", ns, key, value}));
  return terms;
}

std::vector<Term> TermsOf(const Summary& summary) {
  const ObjectKey& key = KeyOf(summary);
  if (const auto* scaler = std::get_if<Scaler>(&summary)) {
    if (scaler->only_in_sum) return {};
    std::vector<Term> terms = {TargetTerm(scaler->target)};
    if (!scaler->hpa_name.empty()) terms.push_back(HpaNameTerm(key.ns, scaler->hpa_name));
    for (const ObjectKey& each : scaler->authentications) terms.push_back(AuthenticationTerm(each));
    return terms;
  }
  if (const auto* vertical = std::get_if<VerticalScaler>(&summary)) return {VerticalTerm(vertical->target)};
  if (const auto* budget = std::get_if<DisruptionBudget>(&summary))
    return BudgetTerms(key.ns, budget->selector);
  if (const auto* route = std::get_if<Route>(&summary)) return route->matches;
  if (const auto* workload = std::get_if<Workload>(&summary);
      workload != nullptr && !workload->selector.empty()) {
    return {SelectorTerm(key.ns, workload->selector)};
  }
  if (const auto* node = std::get_if<Node>(&summary)) return NodeTerms(node->labels);
  if (std::holds_alternative<LimitRange>(summary) || std::holds_alternative<Quota>(summary)) {
    return {KindTerm(key.kind, key.ns)};
  }
  return {};
}

// A packed key and its summary. There is one for each object of the cluster, so their bytes follow it in one
// allocation.
class Entry {
 public:
  static std::unique_ptr<Entry> Make(std::string_view key, std::string_view summary, uint64_t mark) {
    void* memory = ::operator new(sizeof(Entry) + key.size() + summary.size());
    char* bytes = static_cast<char*>(memory) + sizeof(Entry);
    summary.copy(bytes + key.copy(bytes, key.size()), summary.size());
    return std::unique_ptr<Entry>(new (memory) Entry(key.size(), summary.size(), mark));
  }
  // The usual one would be told sizeof(Entry), which is less than was allocated.
  static void operator delete(void* memory) { ::operator delete(memory); }

  std::string_view key() const { return {bytes(), key_size_}; }
  std::string_view summary() const { return {bytes() + key_size_, summary_size_}; }
  Summary Open() const { return Unpack(key(), summary()); }

  uint64_t mark;

 private:
  Entry(size_t key_size, size_t summary_size, uint64_t mark)
      : mark(mark),
        key_size_(static_cast<uint32_t>(key_size)),
        summary_size_(static_cast<uint32_t>(summary_size)) {}

  const char* bytes() const { return reinterpret_cast<const char*>(this + 1); }

  uint32_t key_size_;
  uint32_t summary_size_;
};

// The hash and the equality of a set of entries that is searched by packed key.
struct ByKey {
  using is_transparent = void;

  static std::string_view Key(std::string_view key) { return key; }
  static std::string_view Key(const std::unique_ptr<Entry>& entry) { return entry->key(); }
  size_t operator()(const auto& one) const { return std::hash<std::string_view>()(Key(one)); }
  bool operator()(const auto& one, const auto& other) const { return Key(one) == Key(other); }
};

}  // namespace

// Callers hold `mutex`, except for VisitAll.
class Inventory::Store {
 public:
  // Visits the entries that have every term, leaping over those that cannot.
  void Match(std::span<const Term> terms, const std::function<bool(const Entry&)>& visit) const {
    const Entry* candidate = nullptr;
    auto position = index_.lower_bound({terms[0], candidate});
    for (size_t turn = 0, agreed = 0; position != index_.end() && position->first == terms[turn];) {
      agreed = position->second == candidate ? agreed + 1 : 1;
      candidate = position->second;
      if (agreed == terms.size()) {
        if (!visit(*candidate)) return;
        ++position;
      } else {
        turn = (turn + 1) % terms.size();
        position = index_.lower_bound({terms[turn], candidate});
      }
    }
  }

  void VisitTerm(Term term, const std::function<bool(const Summary&)>& wanted, const Visitor& visit) const {
    Match({&term, 1}, [&](const Entry& entry) {
      Summary summary = entry.Open();
      return !wanted(summary) || visit(std::move(summary));
    });
  }

  // Every review asks for neighbours that many clusters have none of. This spares it the search.
  template <typename T>
  bool HoldsAny() const {
    return counts_[boost::mp11::mp_find<Summary, T>::value] > 0;
  }

  // For look-ups that lead only to warnings, and so need not rule out that two terms have one hash.
  template <typename T>
  void VisitAll(std::span<const Term> terms, const Visitor& visit) const {
    const std::shared_lock lock(mutex);
    if (!HoldsAny<T>()) return;
    Match(terms, [&](const Entry& entry) {
      Summary summary = entry.Open();
      return !std::holds_alternative<T>(summary) || visit(std::move(summary));
    });
  }

  void VisitScalersOf(const ObjectKey& workload, const Visitor& visit) const {
    const auto wanted = [&](const Summary& summary) {
      const auto* scaler = std::get_if<Scaler>(&summary);
      return scaler != nullptr && scaler->target == workload;
    };
    VisitTerm(TargetTerm(workload), wanted, visit);
  }

  // Adds the entry to the index and the sums, or takes it out.
  void Link(const Entry& entry, const Summary& summary, bool present) {
    counts_[summary.index()] += present ? 1 : -1;
    for (const Term term : TermsOf(summary)) {
      if (present) {
        index_.emplace(term, &entry);
      } else {
        index_.erase({term, &entry});
      }
    }
    const auto* scaler = std::get_if<Scaler>(&summary);
    if (scaler == nullptr) return;
    const int64_t added = std::max<int64_t>(scaler->ceiling - HighestCeiling(scaler->target, &entry), 0);
    const std::tuple position(TargetTerm(scaler->target), -scaler->ceiling, &entry);
    if (present) {
      by_ceiling_.insert(position);
    } else {
      by_ceiling_.erase(position);
    }
    if ((replicas[scaler->key.ns] += present ? added : -added) == 0) replicas.erase(scaler->key.ns);
  }

  int64_t HighestCeiling(const ObjectKey& workload, const Entry* except) const {
    const Term term = TargetTerm(workload);
    for (auto position = by_ceiling_.lower_bound({term, INT64_MIN, nullptr});
         position != by_ceiling_.end() && std::get<Term>(*position) == term; ++position) {
      const Entry* entry = std::get<const Entry*>(*position);
      if (entry == except) continue;
      const Scaler scaler = std::get<Scaler>(entry->Open());
      if (scaler.target == workload) return scaler.ceiling;
    }
    return 0;
  }

  void Unlink(const Entry& entry) { Link(entry, entry.Open(), false); }

  mutable std::shared_mutex mutex;
  boost::unordered_flat_set<std::unique_ptr<Entry>, ByKey, ByKey> entries;
  std::map<std::string, int64_t, std::less<>> replicas;  // By namespace.
  uint64_t mark = 0;

 private:
  std::array<int64_t, std::variant_size_v<Summary>> counts_{};  // Of each type of summary.
  absl::btree_set<std::pair<Term, const Entry*>> index_;
  // Each workload's scalers by negated ceiling, so that the highest comes first.
  absl::btree_set<std::tuple<Term, int64_t, const Entry*>> by_ceiling_;
};

Inventory::Inventory(Size size) : size_(size), store_(std::make_unique<Store>()) {}
Inventory::~Inventory() = default;

void Inventory::Put(const Summary& whole) {
  std::optional<Summary> abridged;
  if (size_ == Size::kBounded && IsTooLarge(whole)) abridged = Abridge(whole);
  const Summary& summary = abridged ? *abridged : whole;
  const std::string key = PackKey(KeyOf(summary));
  const std::string bytes = Pack(summary);
  const std::unique_lock lock(store_->mutex);
  if (const auto stored = store_->entries.find(key); stored != store_->entries.end()) {
    (*stored)->mark = store_->mark;
    if ((*stored)->summary() == bytes) return;
    store_->Unlink(**stored);
    store_->entries.erase(stored);
  }
  store_->Link(**store_->entries.insert(Entry::Make(key, bytes, store_->mark)).first, summary, true);
}

void Inventory::Put(const ObjectKey& key, const Value& object) {
  if (key.kind == "CustomResourceDefinition" && key.group == "apiextensions.k8s.io") {
    for (ApiResource& kind : SummarizeCrd(object)) Put(std::move(kind));
  } else if (const std::optional<Summary> summary = Summarize(key, object)) {
    Put(*summary);
  } else if (const std::optional<Scaler> counted =
                 CountedScaler(Subject(FindKind(key.group, key.kind).value(), key.ns, object))) {
    Put(*counted);
  } else {
    Erase(key);
  }
  if (key.Is(Kind::kHttpScaledObject)) Put(SummarizeRoute(Subject(Kind::kHttpScaledObject, key.ns, object)));
}

void Inventory::Erase(const ObjectKey& key) {
  const std::unique_lock lock(store_->mutex);
  for (const std::string& packed : {PackKey(key), PackKey(RouteKey(key))}) {
    const auto position = store_->entries.find(packed);
    if (position == store_->entries.end()) continue;
    store_->Unlink(**position);
    store_->entries.erase(position);
  }
}

uint64_t Inventory::Mark() {
  const std::unique_lock lock(store_->mutex);
  return ++store_->mark;
}

void Inventory::EraseOlder(std::string_view group, std::string_view kind, uint64_t mark) {
  // Packed keys start with group and kind; the two empty strings that follow take a byte each.
  std::string prefix = PackKey({std::string(group), std::string(kind)});
  prefix.resize(prefix.size() - 2);
  const std::unique_lock lock(store_->mutex);
  erase_if(store_->entries, [&](const std::unique_ptr<Entry>& entry) {
    const bool stale = entry->mark < mark && entry->key().starts_with(prefix);
    if (stale) store_->Unlink(*entry);
    return stale;
  });
}

std::optional<Summary> Inventory::Get(const ObjectKey& key) const {
  const std::string packed = PackKey(key);
  const std::shared_lock lock(store_->mutex);
  const auto position = store_->entries.find(packed);
  if (position == store_->entries.end()) return std::nullopt;
  Summary summary = (*position)->Open();
  const auto* scaler = std::get_if<Scaler>(&summary);
  if (scaler != nullptr && scaler->only_in_sum) return std::nullopt;
  return summary;
}

size_t Inventory::size() const {
  const std::shared_lock lock(store_->mutex);
  return store_->entries.size();
}

void Inventory::VisitScalersOf(const ObjectKey& workload, const Visitor& visit) const {
  const std::shared_lock lock(store_->mutex);
  store_->VisitScalersOf(workload, visit);
}

void Inventory::VisitScalersNamingHpa(std::string_view ns, std::string_view hpa_name,
                                      const Visitor& visit) const {
  const auto wanted = [&](const Summary& summary) {
    const auto* scaler = std::get_if<Scaler>(&summary);
    return scaler != nullptr && scaler->key.ns == ns && scaler->hpa_name == hpa_name;
  };
  const std::shared_lock lock(store_->mutex);
  store_->VisitTerm(HpaNameTerm(ns, hpa_name), wanted, visit);
}

void Inventory::VisitInNamespace(std::string_view kind, std::string_view ns, const Visitor& visit) const {
  const auto wanted = [&](const Summary& summary) {
    return KeyOf(summary).kind == kind && KeyOf(summary).ns == ns;
  };
  const std::shared_lock lock(store_->mutex);
  if (store_->HoldsAny<LimitRange>() || store_->HoldsAny<Quota>())
    store_->VisitTerm(KindTerm(kind, ns), wanted, visit);
}

void Inventory::VisitNodes(const Labels& selector, const Visitor& visit) const {
  store_->VisitAll<Node>(NodeTerms(selector), visit);
}

void Inventory::VisitScalersUsing(const ObjectKey& authentication, const Visitor& visit) const {
  store_->VisitAll<Scaler>(std::array{AuthenticationTerm(authentication)}, visit);
}

void Inventory::VisitVerticalScalersOf(const ObjectKey& workload, const Visitor& visit) const {
  store_->VisitAll<VerticalScaler>(std::array{VerticalTerm(workload)}, visit);
}

void Inventory::VisitDisruptionBudgets(std::string_view ns, const Labels& selector,
                                       const Visitor& visit) const {
  store_->VisitAll<DisruptionBudget>(BudgetTerms(ns, selector), visit);
}

void Inventory::VisitRoutesMatching(uint64_t match, const Visitor& visit) const {
  store_->VisitAll<Route>(std::array{match}, visit);
}

std::vector<ObjectKey> Inventory::WorkloadsWithSelector(std::string_view ns, const Labels& selector,
                                                        size_t limit) const {
  const Term term = SelectorTerm(ns, selector);
  std::vector<ObjectKey> keys;
  const std::shared_lock lock(store_->mutex);
  store_->Match({&term, 1}, [&](const Entry& entry) {
    keys.push_back(UnpackKey(entry.key()));
    return keys.size() < limit;
  });
  return keys;
}

int64_t Inventory::NamespaceReplicas(std::string_view ns) const {
  const std::shared_lock lock(store_->mutex);
  const auto position = store_->replicas.find(ns);
  return position == store_->replicas.end() ? 0 : position->second;
}

RestOfNamespace Inventory::SumWithout(const Scaler& scaler) const {
  const std::string packed = PackKey(scaler.key);
  const std::shared_lock lock(store_->mutex);
  const auto total = store_->replicas.find(scaler.key.ns);
  int64_t sum = total == store_->replicas.end() ? 0 : total->second;
  const auto position = store_->entries.find(packed);
  const Entry* own = position == store_->entries.end() ? nullptr : position->get();
  if (own != nullptr) {
    const Scaler stored = std::get<Scaler>(own->Open());
    sum -= std::max<int64_t>(stored.ceiling - store_->HighestCeiling(stored.target, own), 0);
  }
  const int64_t same_workload = store_->HighestCeiling(scaler.target, own);
  return {sum - same_workload, same_workload, own != nullptr};
}

}  // namespace scalegate::inventory
