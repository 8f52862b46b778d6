#include "tests/support/files.h"

#include <fstream>
#include <stdexcept>

namespace scalegate {

std::string ReadWholeFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace scalegate
