#pragma once

#include <string>
#include <vector>

#include "audit/diagnosis/cause.h"

namespace scalegate::audit {

struct Diagnosis {
  bool broken() const;

  std::string summary{};        // One sentence: the count, and the first cause.
  std::vector<Cause> causes{};  // At least one, with the deciding one first.
  std::vector<Step> chain{};
};

// Why a workload has the replicas that it has. Pure.
Diagnosis Diagnose(const Evidence& evidence, const scaling::ReaderContext& context);

}  // namespace scalegate::audit
