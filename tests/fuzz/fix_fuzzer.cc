// The editor of `check --fix`. An edit is refused, or its result parses and means just what was asked for.

#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/text.h"
#include "document/yaml/outline.h"
#include "document/yaml/yaml.h"
#include "lint/fix/editor.h"
#include "lint/input/encoding.h"
#include "resources/edits.h"

namespace scalegate {
namespace {

// Far from the parsers' limit on nesting, which an edit could otherwise pass.
constexpr size_t kMaxDepth = 32;
constexpr size_t kFieldsEdited = 4;

FieldPath Below(FieldPath path, FieldPath::Step step) {
  path.steps.push_back(std::move(step));
  return path;
}

// False if the value is nested too deep.
bool ListFields(const Value& value, const FieldPath& path, std::vector<FieldPath>& fields) {
  if (path.steps.size() > kMaxDepth) return false;
  if (!path.steps.empty()) fields.push_back(path);
  for (const Member& member : value.members()) {
    if (!ListFields(member.value, Below(path, member.key), fields)) return false;
  }
  for (size_t index = 0; index < value.items().size(); ++index) {
    if (!ListFields(value.At(index), Below(path, index), fields)) return false;
  }
  return true;
}

std::vector<Edit> EditsOf(const FieldPath& field, const FieldPath& other) {
  std::vector<Edit> edits = {Edit::Remove(field), Edit::Set(field, "a, b: c"),
                             Edit::Set(field, Object{{"list", Array{1, "two"}}}),
                             Edit::Set(Below(Below(field, "outer"), "inner"), 0)};
  if (!std::holds_alternative<std::string>(field.steps.back())) return edits;
  edits.push_back(Edit::Rename(field, "renamed"));
  edits.push_back(Edit::Move(field, Below({}, "moved")));
  // No rule moves a field into itself.
  if (const FieldPath to = Below(Below(other, "outer"), "moved"); !to.StartsWith(field))
    edits.push_back(Edit::Move(field, to));
  return edits;
}

std::optional<Value> ParseMap(std::string_view text) {
  const Result<std::vector<Value>> documents = ParseYaml(text);
  if (!documents || documents->size() != 1 || !documents->front().is_object()) return std::nullopt;
  return documents->front();
}

// The editor reads its result back as an outline. This holds it to the reader that `check` uses.
void EditFields(const std::string& text) {
  const std::optional<yaml::Outline> outline = yaml::ParseOutline(text);
  const std::optional<Value> before = ParseMap(text);
  if (!outline || !before) return;
  const Value written = outline->ToValue();
  std::vector<FieldPath> fields;
  if (!ListFields(written, {}, fields) || fields.empty()) return;
  // They differ where there is an alias, a merge, a tag or a key such as `yes`.
  const bool is_literal = written == *before;

  for (size_t turn = 0; turn < kFieldsEdited; ++turn) {
    const size_t pick = text.size() + turn * fields.size() / kFieldsEdited;
    for (const Edit& edit : EditsOf(fields[pick % fields.size()], fields[pick / 2 % fields.size()])) {
      const std::optional<std::vector<lint::Splice>> splices = lint::SplicesFor(text, edit);
      if (!splices) continue;
      const std::optional<Value> after = ParseMap(lint::ApplySplices(text, *splices));
      if (!after) std::abort();
      if (!is_literal) continue;
      Value expected = *before;
      ApplyEdit(edit, expected);
      if (*after != expected) std::abort();
    }
  }
}

}  // namespace
}  // namespace scalegate

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  namespace lint = scalegate::lint;
  const std::string bytes(data, data + size);
  const scalegate::Result<std::string> text = lint::ToUtf8(bytes);
  if (!text) return 0;
  if (lint::FromUtf8(*text, bytes) != bytes) std::abort();
  const std::string object = lint::NormalizeLineEnds(scalegate::ToValidUtf8(*text));
  // An object's text starts after a byte order mark, and lies between the separators of documents.
  if (object.starts_with("\uFEFF") || object.starts_with("---") || object.find("\n---") != std::string::npos)
    return 0;
  scalegate::EditFields(object);
  return 0;
}
