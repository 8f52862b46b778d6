#include "tests/support/case_files.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include "base/text.h"
#include "document/yaml/yaml.h"

namespace scalegate {
namespace {

bool IsClusterScoped(std::string_view kind) {
  return kind == "CustomResourceDefinition" || kind == "ClusterTriggerAuthentication" ||
         kind == "ScalingPolicy" || kind == "Namespace" || kind == "Node";
}

CaseFile ReadCaseFile(const std::string& path) {
  const std::string text = ReadWholeFile(path);
  CaseFile file = {path, {}, *ParseYaml(text)};
  for (const std::string_view line : Split(text, '\n')) {
    if (!line.starts_with("# ")) break;
    const size_t colon = line.find(": ");
    file.headers.emplace(line.substr(2, colon - 2), line.substr(colon + 2));
  }
  for (Value& document : file.documents) {
    if (!IsClusterScoped(document["kind"].string()))
      document.FindMutable("metadata")->Set("namespace", "shop");
  }
  return file;
}

}  // namespace

std::string CaseFile::Header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() || found->second == "-" ? "" : found->second;
}

std::vector<CaseFile> ReadCaseFiles() {
  std::vector<CaseFile> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/cases")) {
    if (entry.path().extension() == ".yaml") files.push_back(ReadCaseFile(entry.path()));
  }
  std::ranges::sort(files, {}, &CaseFile::path);
  return files;
}

std::string ReadWholeFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace scalegate
