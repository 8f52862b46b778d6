#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "resources/keda_release.h"
#include "validation/triggers/grammars/address.h"
#include "validation/triggers/grammars/grammar.h"

// One entry of the catalog as one KEDA release reads it, with its groups merged in and its names resolved.
// docs/keda.md describes each field. Each `alike` is the range of releases that resolve that part the same
// way.
namespace scalegate::triggers {

class Trigger;
struct QueryLanguage;

enum class Source : uint8_t { kMetadata, kEnv, kAuth };
inline constexpr std::string_view kSourceNames[] = {"metadata", "env", "auth"};

inline constexpr std::string_view kFromEnv = "FromEnv";

// A statement about one parameter: `topic`, `sasl=plaintext|gssapi`, `port!=0`, `age>=0` or `host is url`.
struct Term {
  enum class Test : uint8_t { kSet, kEquals, kDiffers, kAbove, kAtLeast, kAtMost, kIs };

  size_t parameter = 0;
  Test test = Test::kSet;
  std::vector<std::string> operands{};
  double number = 0;                 // The operand, if the parameter's type has numbers.
  const Grammar* grammar = nullptr;  // For kIs.
};

// Terms that hold together.
using Terms = std::vector<Term>;

// It applies if all of `when` hold, and none of `unless`.
struct Guard {
  Terms when{};
  Terms unless{};
};

struct Parameter {
  std::string id{};                         // Its name in the catalog, which is the same on every release.
  std::vector<std::string> names{};         // Its key, then aliases.
  std::vector<std::string> auth_aliases{};  // Names that it has only in a TriggerAuthentication.
  std::vector<Source> from{};               // In KEDA's order. Empty if this release does not read it.
  const Grammar* grammar = nullptr;
  std::string default_value{};
  std::vector<std::string> enumeration{};  // Of each comma-separated piece.
  std::vector<std::string> exclusive{};    // At most one piece may be among these.
  Terms limits{};                          // Of a value that is written.
  Guard checked{};                         // When KEDA looks at the value.
  std::optional<AddressForm> address{};
  std::string separator{};  // For the scaler's check, if it is not the usual one.

  const QueryLanguage* language = nullptr;
  Guard needs_one_series{};  // When KEDA does not merge several.
  Guard needs_total{};       // When no other setting makes a total of the result, or compares it whole.

  ReleaseRange releases{};                  // Those that know the key.
  std::optional<KedaRelease> removed_in{};  // The first to refuse it in metadata.
  std::string removed{};                    // The fix, if this release refuses it.
  std::string replaced_by{};                // The key that takes the same value.
  ReleaseRange alike{};

  bool required = false;
  bool target = false;          // It is, or under some condition becomes, the HPA's target.
  bool raw = false;             // Not trimmed.
  bool takes_empty = false;     // An empty value counts as set.
  bool default_yields = false;  // Its default, written in the metadata, does not hide a later source.
  bool unchecked = false;       // KEDA does not refuse a bad value.
  bool harmless = false;        // Nothing is lost where a release ignores it.
  bool any_case = false;
  bool secret = false;     // A credential.
  bool sensitive = false;  // It may hold one, as a connection string does.

  const std::string& name() const { return names.front(); }
  bool is_list() const { return grammar->name == "list"; }
  bool ComesFrom(Source source) const;
};

// Every scaler's first parameters stand for facts outside its metadata, so that conditions can name them.
inline constexpr size_t kMetricType = 0;
inline constexpr size_t kPodIdentity = 1;
inline constexpr size_t kScalingModifiers = 2;
inline constexpr size_t kFirstOwnParameter = 3;

struct Condition {
  enum class Verb : uint8_t { kRequires, kExcludes, kAnyOf, kOneOf, kTogether, kTarget, kExpects };

  Guard guard{};
  Verb verb = Verb::kRequires;
  // Only the alternatives of kAnyOf and kOneOf have more than one term. A condition of other releases has
  // none.
  std::vector<Terms> items{};
  std::string because{};  // Words for the guard, where the generated ones would puzzle.
  std::string fix{};
  ReleaseRange releases{};  // As its own entry gives them.
  ReleaseRange alike{};
};

// Settings that KEDA takes, and that are unlikely to do what was meant.
struct Pitfall {
  enum class Kind : uint8_t { kNotATotal, kCountsRunningWork, kShortWindow, kRemovedVariable };

  Kind kind = Kind::kNotATotal;
  Guard guard{};
  std::string because{};
  std::string fix{};
};

struct ScalerSpec {
  // What a key of the metadata means.
  struct Key {
    size_t parameter;
    size_t alias;  // The lowest that is set wins.
    bool names_variable;
  };
  struct KeyHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::string type{};
  KedaRelease release = kDefaultRelease;            // The one that it is resolved for.
  ReleaseRange releases{};                          // Those that have the scaler.
  std::string removed{};                            // The fix on later ones.
  std::optional<KedaRelease> hand_written_until{};  // The last with a parser of the scaler's own.
  ReleaseRange alike{};                             // For a trigger that sets no parameter that differs.
  ReleaseRange alike_with_reference{};              // The same, for one with an authenticationRef.

  std::vector<Parameter> parameters{};
  // Indices into `parameters`. A scaler has dozens and a trigger writes a few, so no check walks them all.
  std::vector<size_t> required{};
  std::vector<size_t> with_default{};
  std::vector<Condition> conditions{};
  std::vector<Pitfall> pitfalls{};
  std::vector<std::string> pod_identities{};  // The providers that it can log in with.
  std::unordered_map<std::string, Key, KeyHash, std::equal_to<>> keys{};
  std::optional<std::string> free_form_prefix{};  // Keys that start with it are the user's to choose.
  std::string fixed_metric_type{};                // What the scaler uses, whatever metricType says.
  void (*check)(Trigger&) = nullptr;              // Code for what the catalog cannot declare.

  bool is_hand_written() const { return hand_written_until && release <= *hand_written_until; }
  // Whether no trigger that works on this release can meet the term, since its key is not read or is refused.
  bool NeverHolds(const Term& term) const;
  // By its id or any of its names.
  std::optional<size_t> FindParameter(std::string_view name) const;
};

}  // namespace scalegate::triggers
