#include "validation/triggers/catalog/catalog.h"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>

#include <fmt/core.h>

#include "base/wording.h"
#include "document/yaml/yaml.h"
#include "validation/triggers/catalog/catalog_reader.h"
#include "validation/triggers/catalog/explain.h"

namespace scalegate::triggers {

std::string_view CatalogText();  // catalog.yaml

namespace {

// The texts of catalog.yaml's documents that start with `<kind>: <name>`, by name. They are found without
// parsing, since most runs need few of them.
std::map<std::string_view, std::string_view> BuiltInDocuments(std::string_view kind) {
  const std::string_view text = CatalogText();
  const std::string opening = fmt::format("\n---\n{}: ", kind);
  std::map<std::string_view, std::string_view> documents;
  for (size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening, at + 1)) {
    const size_t name = at + opening.size();
    documents[text.substr(name, text.find('\n', name) - name)] =
        text.substr(at, text.find("\n---\n", name) - at);
  }
  return documents;
}

// A test reads every built-in entry, so a failure here is a broken build.
template <typename T>
T OrThrow(Result<T> result) {
  if (!result) throw std::logic_error("the built-in scaler catalog is invalid: " + result.error().message);
  return *std::move(result);
}

std::optional<Value> BuiltInGroup(std::string_view name) {
  static const auto groups = BuiltInDocuments("group");
  const auto group = groups.find(name);
  if (group == groups.end()) return std::nullopt;
  return OrThrow(ParseYaml(group->second)).front();
}

constexpr size_t IndexOfRelease(KedaRelease release) {
  return static_cast<size_t>(release) - static_cast<size_t>(kOldestRelease);
}

}  // namespace

class ScalerCatalog::Entry {
 public:
  Entry(std::string_view type, std::string_view text) : type_(type), text_(text) {}
  // With a spec for each release.
  explicit Entry(std::vector<ScalerSpec> specs) : type_(specs.front().type) {
    for (ScalerSpec& spec : specs) {
      auto& slot = SlotOf(spec.release);
      slot.spec = std::make_unique<ScalerSpec>(std::move(spec));
    }
  }

  std::string_view type() const { return type_; }

  const ScalerSpec& spec(KedaRelease release) const {
    Slot& slot = SlotOf(release);
    std::call_once(slot.read, [&] {
      if (slot.spec) return;
      slot.spec = std::make_unique<ScalerSpec>(
          OrThrow(ReadScaler(OrThrow(ParseYaml(text_)).front(), BuiltInGroup, release)));
    });
    return *slot.spec;
  }

 private:
  struct Slot {
    std::once_flag read;
    std::unique_ptr<const ScalerSpec> spec;
  };

  Slot& SlotOf(KedaRelease release) const { return slots_.at(IndexOfRelease(release)); }

  std::string type_;
  std::string_view text_;
  mutable std::array<Slot, IndexOfRelease(kNewestRelease) + 1> slots_;
};

const ScalerCatalog& ScalerCatalog::BuiltIn() {
  static const ScalerCatalog built_in = [] {
    ScalerCatalog catalog;
    for (const auto& [type, text] : BuiltInDocuments("scaler"))
      catalog.Put(std::make_shared<Entry>(type, text));
    return catalog;
  }();
  return built_in;
}

Result<ScalerCatalog> ScalerCatalog::ExtendedWith(std::string_view yaml) const {
  const auto documents = ParseYaml(yaml);
  if (!documents) return documents.error();

  std::map<std::string_view, const Value*> groups;
  std::map<std::string_view, const Value*> scalers;
  for (const Value& document : *documents) {
    const bool is_group = document["scaler"].is_null();
    const Value& name = document[is_group ? "group" : "scaler"];
    if (name.string().empty()) {
      return Error{"each document of a catalog needs `scaler: TYPE` or `group: NAME`", document.position()};
    }
    if (!(is_group ? groups : scalers).emplace(name.string(), &document).second) {
      return Error{fmt::format("{} is defined twice", Quote(name.string())), name.position()};
    }
  }
  if (scalers.empty()) return Error{"the catalog defines no scaler"};

  const GroupFinder find_group = [&](std::string_view name) {
    const auto group = groups.find(name);
    return group != groups.end() ? *group->second : BuiltInGroup(name);
  };
  ScalerCatalog extended = *this;
  for (const auto& [type, document] : scalers) {
    std::vector<ScalerSpec> specs;
    for (const KedaRelease release : KnownReleases()) {
      auto spec = ReadScaler(*document, find_group, release);
      if (!spec)
        return Error{fmt::format("scaler {}: {}", Quote(type), spec.error().message), spec.error().position};
      specs.push_back(*std::move(spec));
    }
    extended.Put(std::make_shared<Entry>(std::move(specs)));
  }
  return extended;
}

const ScalerSpec* ScalerCatalog::Find(std::string_view type, KedaRelease release) const {
  const auto place = std::ranges::lower_bound(types_, type);
  return place != types_.end() && *place == type ? &entries_[place - types_.begin()]->spec(release) : nullptr;
}

std::optional<std::string> ScalerCatalog::Explain(std::string_view type, KedaRelease release) const {
  const ScalerSpec* spec = Find(type, release);
  return spec != nullptr ? std::optional(ExplainScaler(*spec)) : std::nullopt;
}

void ScalerCatalog::Put(std::shared_ptr<const Entry> entry) {
  const auto index = std::ranges::lower_bound(types_, entry->type()) - types_.begin();
  if (index == std::ssize(types_) || types_[index] != entry->type()) {
    types_.emplace(types_.begin() + index);
    entries_.emplace(entries_.begin() + index);
  }
  types_[index] = entry->type();
  entries_[index] = std::move(entry);
}

}  // namespace scalegate::triggers
