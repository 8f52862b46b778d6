#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "validation/triggers/catalog/trigger.h"

// Findings on what a trigger lacks: why it is needed, and where it may come from.
namespace scalegate::triggers {

// A condition's circumstances, with `sasl "a" or "b"` narrowed to the value that this trigger has.
std::string DescribeWhen(const Trigger& trigger, const Condition& condition);
// `with sasl "gssapi", the kafka scaler`.
std::string DescribeScaler(const Trigger& trigger, const Condition& condition);
// "username and password", from the first term of each item.
std::string ListItems(const Trigger& trigger, std::span<const Terms> items);

// Makes the finding rest on the values that make the condition apply.
void RestOnTerms(Finding& finding, const Trigger& trigger, const Condition& condition);

// One finding for items that all fail, placed on the first term that does. `them` stands for them in the fix.
void ReportMissing(Trigger& trigger, const Condition& condition, std::span<const Terms> items,
                   std::string_view needs, std::string_view them);
// Items with the same sources share a finding, since they share a fix.
void ReportEachMissing(Trigger& trigger, const Condition& condition, std::vector<Terms> missing);

// The parameters that are always required.
void CheckRequired(Trigger& trigger);

}  // namespace scalegate::triggers
