#include "audit/diagnosis/cause.h"

#include <algorithm>

#include <fmt/core.h>

#include "base/names.h"
#include "base/redaction.h"
#include "base/wording.h"
#include "scaling/simulation/wording.h"

namespace scalegate::audit {

std::string FormatSpan(Seconds span) {
  return scaling::FormatSpan(span >= scaling::kHour ? span / 60 * 60 : std::max<Seconds>(span, 0));
}

std::string Detail(std::string_view text) {
  constexpr size_t kMaxLength = 300;
  if (text.ends_with('.')) text.remove_suffix(1);
  return text.empty() ? "" : ": " + Printable(RedactDriverText(text), kMaxLength);
}

std::string DescribeTrigger(const Value& trigger) {
  if (!trigger["name"].string().empty()) return "trigger " + Quote(trigger["name"].string());
  if (trigger["type"].string().empty()) return "a trigger";
  return fmt::format("the {} trigger", Printable(trigger["type"].string(), kMaxLabelLength));
}

}  // namespace scalegate::audit
