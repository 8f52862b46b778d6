#include "cli/input/documents.h"

#include <algorithm>

#include "base/text.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"

namespace scalegate::cli {
namespace {

// The offset after each top-level closing brace.
std::vector<size_t> FindObjectEnds(std::string_view text) {
  std::vector<size_t> ends;
  int64_t depth = 0;
  bool in_string = false;
  for (size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      index += c == '\\' ? 1 : 0;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      ends.push_back(index + 1);
    }
  }
  return ends;
}

// Objects after the first are parsed as one list, whose bracket takes the first one's place and whose commas
// end lines, so that positions hold.
Result<std::vector<Value>> ParseJsonStream(std::string_view text) {
  const std::vector<size_t> ends = FindObjectEnds(text);
  Result<Value> first =
      ParseJson(std::string(ends.size() > 1 ? text.substr(0, ends[0]) : text), {.positions = true});
  if (!first) return first.error();
  std::vector<Value> objects;
  objects.push_back(std::move(*first));
  if (ends.size() <= 1) return objects;

  std::string list(std::ranges::count(text.substr(0, ends[0]), '\n'), '\n');
  list += '[';
  for (size_t index = 1; index < ends.size(); ++index) {
    list.append(index > 1 ? "," : "").append(text.substr(ends[index - 1], ends[index] - ends[index - 1]));
  }
  Result<Value> rest =
      ParseJson(std::move(list.append(text.substr(ends.back())).append("]")), {.positions = true});
  if (!rest) return rest.error();
  for (Value& object : rest->mutable_items()) objects.push_back(std::move(object));
  return objects;
}

}  // namespace

std::vector<Result<Value>> ParseDocuments(const Source& source) {
  if (!Trim(source.text()).starts_with('{')) return ParseEachYaml(source.text());
  std::vector<Result<Value>> documents;
  Result<std::vector<Value>> objects = ParseJsonStream(source.text());
  if (objects) {
    for (Value& object : *objects) documents.emplace_back(std::move(object));
    return documents;
  }
  documents = ParseEachYaml(source.text());
  const bool meant_as_json =
      source.name().ends_with(".json") || Trim(Trim(source.text()).substr(1)).starts_with('"');
  if (meant_as_json && documents.size() == 1 && !documents.front()) documents.front() = objects.error();
  return documents;
}

}  // namespace scalegate::cli
