#pragma once

#include <iosfwd>

#include "audit/investigation.h"

// What `why` prints.
namespace scalegate::audit {

void WriteAnswer(const Answer& answer, std::ostream& out, bool color);
Value AnswerAsJson(const Answer& answer);

}  // namespace scalegate::audit
