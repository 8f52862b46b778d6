#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "resources/finding.h"

// Reads the fields of a ScalingPolicy. A value that does not fit is reported, and read as absent.
namespace scalegate::policy {

// False also for an absent field, which is no fault.
bool HasType(const Field& field, Value::Type type, Report& report);

std::optional<int64_t> ReadCount(const Field& field, int64_t lowest, Report& report);

// The index of the field's text among `choices`.
std::optional<size_t> ReadChoice(const Field& field, std::span<const std::string_view> choices,
                                 Report& report);

// The elements of a list, all of which must be of one type.
std::vector<Field> ReadItems(const Field& list, Value::Type type, Report& report);

}  // namespace scalegate::policy
