#pragma once

#include <optional>
#include <string>

#include "document/value.h"
#include "lint/input/source.h"

// The project file of Knative Functions, which is a Function's spec with no envelope.
namespace scalegate::lint {

// By its keys, whatever the file is called and however old it is.
bool IsFuncYaml(const Value& document);

// The same for a file that nobody named, where any tool's settings may have a name and a runtime: it must
// also be called func.yaml, or have a specVersion, or have no key that func lacks.
bool IsSurelyFuncYaml(const Value& document, const Source& source);

// If the document is another product's func.yaml, a message that says so.
std::optional<std::string> DescribeForeignFuncYaml(const Value& document, const Source& source);

// The Function that the file stands for. Values keep their positions in `source`.
Value FunctionFromFuncYaml(Value document, const Source& source);

}  // namespace scalegate::lint
