#include "lint/fix/object_text.h"

#include <algorithm>

#include "document/json/bracket_scanner.h"
#include "document/text_cursor.h"
#include "lint/fix/editor.h"

namespace scalegate::lint {
namespace {

constexpr size_t kNone = std::string_view::npos;
// Each edit has its object parsed twice. This bounds the bytes of one object times its edits.
constexpr size_t kMaxWork = 16 << 20;

// One object's part of a source, which can be parsed alone even if it is an item of a long list.
struct ObjectText {
  size_t begin = 0;  // In the source.
  size_t size = 0;
  Position position;
  size_t padding =
      0;  // The spaces put before it in `text`, so that its first line is indented as the others.
  std::string text;
};

// Up to the last line that is indented as far as the first. Comments after that one are left out.
size_t BlockLength(std::string_view text, size_t indent) {
  size_t length = std::min(text.size(), text.find('\n'));
  for (size_t end = length; end < text.size();) {
    const std::string_view line = text.substr(end + 1, text.find('\n', end + 1) - end - 1);
    end += 1 + line.size();
    const size_t content = line.find_first_not_of(' ');
    if (content == kNone || (content <= indent && line[content] == '#')) continue;
    if (content < indent || line.starts_with("---") || line.starts_with("...")) break;
    length = end;
  }
  return std::min(text.size(), length + 1);
}

std::optional<ObjectText> FindText(const CheckedObject& checked) {
  const Manifest& manifest = *checked.manifest;
  Position position = manifest.object.position();
  if (position.line == 0 || std::ranges::none_of(checked.findings, [](const Finding& finding) {
        return finding.edit.has_value();
      })) {
    return std::nullopt;
  }
  const std::string_view source = manifest.source->text();
  size_t begin = manifest.source->From(position).data() - source.data();
  // An object that was read as JSON stands at its first key.
  const size_t brace = source.substr(0, begin).find_last_not_of(" \t\n");
  if (source[begin] == '"' && brace != kNone && source[brace] == '{') {
    position.line -= std::ranges::count(source.substr(brace, begin - brace), '\n');
    begin = brace;
    const std::string_view line = manifest.source->Line(position.line);
    position.column = CountCharacters(line.substr(0, source.data() + begin - line.data())) + 1;
  }
  const std::string_view rest = source.substr(begin);
  const size_t padding = rest.starts_with('{') ? 0 : position.column - 1;
  const size_t size = rest.starts_with('{') ? json::CollectionLength(rest) : BlockLength(rest, padding);
  return ObjectText{begin, size, position, padding, std::string(padding, ' ').append(rest.substr(0, size))};
}

// The finding's edit, with its paths as the file has them.
std::optional<Edit> EditOfFile(const CheckedObject& checked, const Finding& finding) {
  if (!finding.edit) return std::nullopt;
  Edit edit = *finding.edit;
  // A value that defaulting put there is at fault wherever it was copied from.
  if (edit.field.Resolve(checked.manifest->object).is_null() &&
      !edit.field.Resolve(checked.stored()).is_null())
    return std::nullopt;
  if (!checked.manifest->from_func_yaml) return edit;
  for (FieldPath* path : {&edit.field, &edit.to}) {
    if (path->steps.empty()) continue;
    if (!path->StartsWith({{"spec"}})) return std::nullopt;
    path->steps.erase(path->steps.begin());
  }
  return edit;
}

// The fields whose paths no longer hold after the edit. Removing an item renumbers its whole list.
void AddTouched(const Edit& edit, std::vector<FieldPath>& touched) {
  FieldPath& field = touched.emplace_back(edit.field);
  if (edit.action != Edit::Action::kSet && std::holds_alternative<size_t>(field.steps.back()))
    field.steps.pop_back();
  if (!edit.to.steps.empty()) touched.push_back(edit.to);
}

bool Overlaps(const FieldPath& path, std::span<const FieldPath> others) {
  return !path.steps.empty() && std::ranges::any_of(others, [&](const FieldPath& other) {
    return path.StartsWith(other) || other.StartsWith(path);
  });
}

}  // namespace

std::vector<std::vector<report::Replacement>> FindReplacements(const CheckedObject& checked) {
  std::vector<std::vector<report::Replacement>> all(checked.findings.size());
  const std::optional<ObjectText> object = FindText(checked);
  for (size_t index = 0, work = 0; object && index < all.size() && work < kMaxWork; ++index) {
    const std::optional<Edit> edit = EditOfFile(checked, checked.findings[index]);
    if (!edit) continue;
    work += object->text.size();
    TextCursor cursor(std::string_view(object->text).substr(object->padding), object->position);
    for (Splice& splice : SplicesFor(object->text, *edit).value_or(std::vector<Splice>())) {
      all[index].push_back({cursor.MoveToByte(splice.begin - object->padding),
                            cursor.MoveToByte(splice.end - object->padding), std::move(splice.text)});
    }
  }
  return all;
}

std::optional<ObjectFix> FixObject(const CheckedObject& checked) {
  std::optional<ObjectText> object = FindText(checked);
  std::vector<FieldPath> touched;
  int64_t edits = 0;
  for (size_t index = 0, work = 0; object && index < checked.findings.size() && work < kMaxWork; ++index) {
    const std::optional<Edit> edit = EditOfFile(checked, checked.findings[index]);
    if (!edit || Overlaps(edit->field, touched) || Overlaps(edit->to, touched)) continue;
    work += object->text.size();
    const std::optional<std::vector<Splice>> splices = SplicesFor(object->text, *edit);
    if (!splices) continue;
    object->text = ApplySplices(object->text, *splices);
    AddTouched(*edit, touched);
    ++edits;
  }
  if (edits == 0) return std::nullopt;
  return ObjectFix{{object->begin, object->begin + object->size, object->text.substr(object->padding)},
                   edits};
}

}  // namespace scalegate::lint
