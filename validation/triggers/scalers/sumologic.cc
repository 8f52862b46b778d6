#include <algorithm>

#include "base/wording.h"
#include "validation/triggers/catalog/metadata_rules.h"
#include "validation/triggers/scalers/checks.h"

namespace scalegate::triggers {
namespace {

constexpr std::string_view kRowPrefix = "query.";

// Checks each `query.<id>`, and returns the ids.
std::vector<std::string_view> RowIds(Trigger& trigger, bool for_logs) {
  std::vector<std::string_view> ids;
  for (const Member& member : trigger.metadata().value().members()) {
    if (!member.key.starts_with(kRowPrefix) || member.value.is_null()) continue;
    ids.push_back(std::string_view(member.key).substr(kRowPrefix.size()));
    const Field row = trigger.metadata().Child(member);
    if (ids.back().empty() || (member.value.is_string() && row.string().empty())) {
      trigger.AddFinding(kTriggerValue, row, "a row of a query needs both an id and a value",
                         "write it like query.A: metric=requests, or remove it");
    } else if (for_logs) {
      trigger.AddFinding(kTriggerConflict, row,
                         R"(with queryType "logs", the sumologic scaler refuses rows of a query)",
                         "write the whole search in query");
    }
  }
  return ids;
}

}  // namespace

void CheckSumoLogic(Trigger& trigger) {
  const auto type = trigger.Text(trigger.IndexOf("queryType"));
  const std::vector<std::string_view> ids = RowIds(trigger, type == "logs");
  if (type != "metrics") return;

  const size_t query = trigger.IndexOf("query");
  const bool has_query = trigger.setting(query).set == Truth::kYes;
  if (ids.empty()) {
    if (!has_query) {
      trigger.AddFinding(kTriggerParameterMissing, query, "the sumologic scaler needs a query",
                         "set query, or rows such as query.A");
    }
    return;
  }
  if (has_query) {
    trigger.AddFinding(kTriggerConflict, query,
                       "the sumologic scaler takes query or rows such as query.A, not both",
                       "remove one or the other");
  }
  const size_t result = trigger.IndexOf("resultQueryRowID");
  if (const auto id = trigger.Text(result); id == "") {
    trigger.AddFinding(kTriggerParameterMissing, result,
                       "with rows such as query.A, the sumologic scaler needs resultQueryRowID",
                       "use " + QuoteList(ids));
  } else if (id && std::ranges::find(ids, *id) == ids.end()) {
    trigger.AddFinding(kTriggerValue, result, trigger.QuotedValue(result) + " is not a row of the query",
                       SuggestChoice(*id, ids));
  }
}

}  // namespace scalegate::triggers
