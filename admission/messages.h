#pragma once

#include <string>
#include <vector>

#include "admission/pipeline.h"

// A verdict in the words that kubectl prints. Both lists are bounded, and say how much they leave out.
namespace scalegate::admission {

// `<field>: <message>; <fix> [<rule>]`.
std::string FormatFinding(const Finding& finding);

// `ScaledObject "orders" has 2 problems:` and a line for each denial.
std::string DenialMessage(const Verdict& verdict);

// A line for each warning, within the API server's budget for a request.
std::vector<std::string> WarningMessages(const Verdict& verdict);

}  // namespace scalegate::admission
