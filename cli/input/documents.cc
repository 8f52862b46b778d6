#include "cli/input/documents.h"

#include "base/text.h"
#include "document/json/bracket_scanner.h"
#include "document/json/json.h"
#include "document/text_cursor.h"
#include "document/yaml/yaml.h"

namespace scalegate::cli {
namespace {

Result<std::vector<Value>> ParseJsonStream(std::string_view text) {
  std::vector<Value> objects;
  TextCursor cursor(text);
  for (size_t offset = 0; !Trim(text.substr(offset)).empty();) {
    const std::string_view piece = text.substr(offset, json::CollectionLength(text.substr(offset)));
    Result<Value> object =
        ParseJson(std::string(piece), {.positions = true, .start = cursor.MoveToByte(offset)});
    if (!object) return object.error();
    objects.push_back(std::move(*object));
    offset += piece.size();
  }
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
