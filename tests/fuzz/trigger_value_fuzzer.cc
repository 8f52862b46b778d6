// One text as a value of each of the catalog's types: numbers, URLs, cron, selectors and the rest. It is also
// read as an address and as a query, and its two lines as the start and the end of a cron window.

#include <cstdint>
#include <string_view>

#include "base/duration.h"
#include "base/go_values.h"
#include "base/redaction.h"
#include "scaling/cron_window.h"
#include "validation/triggers/grammars/address.h"
#include "validation/triggers/grammars/grammar.h"
#include "validation/triggers/queries/query.h"

namespace scalegate::triggers {
namespace {

void ReadAddress(std::string_view text) {
  using enum AddressForm;
  for (const AddressForm form : {kUrl, kAnyUrl, kHost, kHostPort, kGrpc}) {
    const auto flaw = DiagnoseAddress(text, form);
    if (flaw && (flaw->why.empty() || flaw->fix.empty())) __builtin_trap();
  }
  // A message shows the host, so it must be no part of the user or the password.
  const std::string_view host = HostOf(text);
  if (IsBareName(host) && text.find('@', host.data() - text.data()) != std::string_view::npos)
    __builtin_trap();
  if (IsBareName(host) && IsLoopback(host)) __builtin_trap();
}

void ReadQuery(std::string_view text) {
  for (const QueryLanguage& language : QueryLanguages()) {
    const QueryReading reading = language.Read(text, "orders");
    for (const auto& flaw : {reading.flaw, reading.several_series}) {
      if (flaw && (flaw->why.empty() || flaw->fix.empty())) __builtin_trap();
    }
  }
}

void ReadWindow(std::string_view text) {
  const size_t line_end = text.find('\n');
  const auto start = scaling::ParseCron(text.substr(0, line_end));
  if (!start || line_end == std::string_view::npos) return;
  const auto end = scaling::ParseCron(text.substr(line_end + 1));
  // The edges of equal schedules alternate.
  if (end && scaling::FindRepeatedEdge(*start, *end) && scaling::FindRepeatedEdge(*start, *start))
    __builtin_trap();
}

}  // namespace
}  // namespace scalegate::triggers

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace scalegate;
  using namespace scalegate::triggers;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const std::string_view name : GrammarNames()) {
    const auto flaw = FindGrammar(name)->Inspect(text);
    if (flaw && (flaw->why.empty() || flaw->fix.empty())) __builtin_trap();
  }
  ReadAddress(text);
  ReadQuery(text);
  ReadWindow(text);
  // Go reads every JSON number, and reads it alike.
  const auto lenient = ParseGoFloat(text);
  if (const auto strict = ParseJsonFloat(text); strict && strict != lenient) __builtin_trap();
  // KEDA's errors repeat such values.
  if (RedactDriverText(text).find("://") != std::string::npos) __builtin_trap();
  return 0;
}
