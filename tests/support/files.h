#pragma once

#include <string>

namespace scalegate {

// Throws if it cannot be read.
std::string ReadWholeFile(const std::string& path);

}  // namespace scalegate
