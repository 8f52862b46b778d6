#include <cstdint>
#include <cstdlib>

#include "base/quantity.h"
#include "base/timestamp.h"
#include "document/json/bracket_scanner.h"
#include "document/json/json.h"
#include "resources/function/function.h"
#include "resources/keda_release.h"

namespace scalegate {
namespace {

// Without the members, at any depth, that the reader may skip.
Value WithoutSkippable(Value value) {
  for (Value& item : value.mutable_items()) item = WithoutSkippable(std::move(item));
  if (!value.is_object()) return value;
  Object kept;
  for (const Member& member : value.members()) {
    if (member.key != "status" && member.key != "managedFields")
      kept.push_back({member.key, WithoutSkippable(member.value)});
  }
  return kept;
}

// Skipping refuses no valid text and changes no other member. The scanner ends where the parser does.
void CompareWithSkipping(const std::string& text) {
  const Result<Value> skipped = ParseJson(text, {.drop_managed_fields = true, .drop_status = true});
  const Result<Value> whole = ParseJson(text);
  if (!whole) return;
  if (!skipped || WithoutSkippable(*skipped) != WithoutSkippable(*whole)) std::abort();
  if ((whole->is_object() || whole->is_array()) &&
      json::CollectionLength(text + "]{") != text.find_last_of("]}") + 1)
    std::abort();
}

}  // namespace
}  // namespace scalegate

// JSON, and the small grammars of the strings in it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate;
  const std::string text(reinterpret_cast<const char*>(data), size);
  if (const Result<Value> value = ParseJson(text, {.positions = size % 2 == 0})) {
    const Result<Value> again = ParseJson(ToJson(*value));
    if (!again || *again != *value || Digest(*again) != Digest(*value)) std::abort();
  }
  CompareWithSkipping(text);
  if (const auto time = ParseTimestamp(text); time && ParseTimestamp(FormatTimestamp(*time, 9)) != time)
    std::abort();
  if (const auto version = KedaVersion::FromLabel(text);
      version && !ReleaseRange().Contains(version->release))
    std::abort();
  if (const auto quantity = Quantity::Parse(text);
      quantity && Quantity::Parse(quantity->ToString()) != quantity)
    std::abort();
  if (CleanPath(CleanPath(text)) != CleanPath(text)) std::abort();
  if (const auto reference = ParseReference(text); reference && reference->name.empty()) std::abort();
  return 0;
}
