#pragma once

#include <map>
#include <string>
#include <vector>

#include "document/value.h"

namespace scalegate {

// A file of tests/cases, whose README describes the format.
struct CaseFile {
  std::string path;
  std::map<std::string, std::string, std::less<>> headers;
  std::vector<Value> documents;  // Those of a namespaced kind are in the namespace "shop".

  std::string Header(std::string_view name) const;
};

std::vector<CaseFile> ReadCaseFiles();

// Throws if it cannot be read.
std::string ReadWholeFile(const std::string& path);

}  // namespace scalegate
