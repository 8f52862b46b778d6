#include "lint/input/documents.h"

#include "base/text.h"
#include "document/json/bracket_scanner.h"
#include "document/json/json.h"
#include "document/text_cursor.h"
#include "document/yaml/yaml.h"

namespace scalegate::lint {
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

bool StartsWithComment(std::string_view text) { return text.starts_with("//") || text.starts_with("/*"); }

template <typename Function>
void MovePositions(Value& value, const Function& move) {
  const Position position = move(value.position());
  for (Value& item : value.mutable_items()) MovePositions(item, move);
  for (const Member& each : value.members()) {
    auto& member = const_cast<Member&>(each);  // It is a part of `value`, which is ours to change.
    member.position = move(member.position);
    MovePositions(member.value, move);
  }
  value.set_position(position);
}

}  // namespace

std::vector<Document> ParseEmbeddedYaml(const Value& text, const Source& source) {
  Result<std::vector<Value>> values = ParseYaml(text.string());
  if (!values) return {};
  const Position start = text.position();
  const bool is_block = source.From(start).starts_with('|');
  const std::vector<std::string_view> lines = Split(text.string(), '\n');
  const auto in_source = [&](Position inner) {
    if (!is_block || inner.line == 0 || inner.line > lines.size()) return start;
    const std::string_view line = source.Line(start.line + inner.line);
    if (!line.ends_with(lines[inner.line - 1])) return start;
    const auto indent = static_cast<uint32_t>(line.size() - lines[inner.line - 1].size());
    return Position{start.line + inner.line, indent + inner.column};
  };
  std::vector<Document> documents;
  for (Value& value : *values) {
    MovePositions(value, in_source);
    documents.push_back({std::move(value), &source});
  }
  return documents;
}

std::vector<Result<Value>> ParseDocuments(const Source& source) {
  const std::string_view text = Trim(source.text());
  const bool named_json = source.name().ends_with(".json");
  const bool opens_with_comment = StartsWithComment(text) && (named_json || text.ends_with('}'));
  if (!text.starts_with('{') && !opens_with_comment) return ParseEachYaml(source.text());
  Result<std::vector<Value>> objects = ParseJsonStream(source.text());
  if (objects) return {std::move_iterator(objects->begin()), std::move_iterator(objects->end())};
  // As YAML, the comment would become a part of the key or the value beside it.
  if (const Position position = objects.error().position; StartsWithComment(source.From(position)))
    return {Error{"JSON cannot hold a comment; remove it", position}};
  std::vector<Result<Value>> documents = ParseEachYaml(source.text());
  const bool meant_as_json = named_json || Trim(text.substr(1)).starts_with('"');
  if (!meant_as_json || documents.size() != 1 || documents.front()) return documents;
  return {objects.error()};
}

}  // namespace scalegate::lint
