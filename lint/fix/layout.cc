#include "lint/fix/layout.h"

#include <algorithm>

#include "base/text.h"
#include "document/json/json.h"
#include "document/yaml/yaml.h"

namespace scalegate::lint {
namespace {

using Type = yaml::Event::Type;

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kUsualIndent = 2;

// Moves every line but the first from one indentation to another.
std::string Reindent(std::string_view text, size_t from, size_t to) {
  std::string out;
  for (const std::string_view line : Split(text, '\n')) {
    if (line.data() == text.data()) {
      out = line;
    } else {
      out.append("\n").append(line.empty() ? 0 : to, ' ');
      out.append(line.substr(std::min({from, line.find_first_not_of(' '), line.size()})));
    }
  }
  return out;
}

std::string BlockText(const Value& value) {
  std::string text = ToYaml(value);
  text.pop_back();
  return text;
}

}  // namespace

Splice Layout::ReplaceKey(const Entry& entry, const std::string& key) const {
  const yaml::Outline& old = *entry.key();
  return {old.begin, old.end, InlineText(key, entry.parent->is_flow, TextOf(old))};
}

Splice Layout::ReplaceValue(const Entry& entry, const Value& value) const {
  const yaml::Outline& old = entry.value();
  const bool was_block = old.type != Type::kScalar && !old.is_flow;
  const bool is_collection = value.is_object() || value.is_array();
  if (entry.key() != nullptr && !entry.parent->is_flow && (was_block || (is_collection && !old.is_flow))) {
    const size_t begin = Begin(entry);
    return {begin, old.end, Reindent(NewMember(entry.key()->text, value).block, 0, Column(begin))};
  }
  return {old.begin, old.end,
          (old.begin == old.end ? " " : "") + InlineText(value, entry.parent->is_flow, TextOf(old))};
}

MemberText Layout::NewMember(const std::string& key, const Value& value) const {
  return {BlockText(Object{{key, value}}), InlineText(key, true) + ": " + InlineText(value, true)};
}

MemberText Layout::CopyMember(const Entry& entry, const std::string& key) const {
  const yaml::Outline& value = entry.value();
  const std::string name = ReplaceKey(entry, key).text;
  const size_t column = Column(Begin(entry));
  const bool fits_in_flow = entry.parent->is_flow || value.is_flow ||
                            (value.type == Type::kScalar && TextOf(value).find_first_of(",[]{}?\n") == kNone);
  const std::string flow =
      name + ": " + (fits_in_flow ? Reindent(TextOf(value), column, 0) : InlineText(value.ToValue(), true));
  if (entry.parent->is_flow) return {flow, flow};
  const size_t colon = entry.key()->end;
  return {name + Reindent(text_.substr(colon, LineEnd(value.end) - colon), column, 0), flow};
}

std::vector<Splice> Layout::Remove(const Trail& trail, bool with_comment) const {
  const Entry& entry = trail.back();
  const yaml::Outline& parent = *entry.parent;
  const size_t begin = Begin(entry);
  const size_t end = entry.value().end;
  const bool is_sole = parent.values.size() == 1;
  if (parent.is_flow) {
    if (is_sole) return {{parent.begin + 1, parent.end - 1, ""}};
    if (entry.index + 1 == parent.values.size()) return {{parent.values[entry.index - 1].end, end, ""}};
    return {{begin, Begin({&parent, entry.index + 1}), ""}};
  }

  const size_t line_end = LineEnd(end);
  const size_t comment = with_comment ? kNone : text_.substr(0, line_end).find('#', end);
  const std::string empty = parent.type == Type::kMap ? "{}" : "[]";
  const yaml::Outline* parent_key = trail.size() > 1 ? trail[trail.size() - 2].key() : nullptr;
  if (is_sole && parent_key == nullptr) return {{begin, with_comment ? line_end : end, empty}};
  std::vector<Splice> splices;
  if (is_sole) {
    const size_t after_colon = text_.find(':', parent_key->end) + 1;
    splices.push_back({after_colon, after_colon, " " + empty});
  }
  if (comment != kNone) {
    splices.push_back({begin, comment, ""});
  } else if (StartsLine(begin)) {
    splices.push_back({begin - Column(begin) - 1, line_end, ""});
  } else {
    splices.push_back({begin, text_.find_first_not_of(" \n", line_end), ""});  // The next one takes its dash.
  }
  return splices;
}

Splice Layout::Insert(const Trail& trail, std::span<const std::string> parents, MemberText member,
                      size_t before) const {
  const yaml::Outline& map = trail.empty() ? root_ : trail.back().value();
  member = Nest(trail, parents, std::move(member));
  if (map.values.empty()) {
    if (map.is_flow) return {map.end - 1, map.end - 1, member.flow};
    if (trail.back().parent->is_flow) return {map.begin, map.end, "{" + member.flow + "}"};
    const size_t column = Column(Begin(trail.back())) + IndentStep(trail);
    return {LineEnd(map.end), LineEnd(map.end), Reindent("\n" + member.block, 0, column)};
  }

  const size_t first = map.keys.front().begin;
  const std::string_view gap = !map.is_flow ? "\n" : StartsLine(first) ? ",\n" : ", ";
  const std::string& text = map.is_flow ? member.flow : member.block;
  const size_t column = Column(first);
  if (before == 0)
    return {first, first,
            Reindent(text + std::string(gap), 0, column).append(gap.ends_with('\n') ? column : 0, ' ')};
  // After the member before it, so that a comment above the next one stays with that one.
  const size_t end = map.values[std::min(before, map.values.size()) - 1].end;
  const size_t at = map.is_flow ? end : LineEnd(end);
  return {at, at, Reindent(std::string(gap) + text, 0, column)};
}

Splice Layout::InsertInstead(const Trail& trail, std::span<const std::string> parents,
                             MemberText member) const {
  const Entry& entry = trail.back();
  member = Nest(trail, parents, std::move(member));
  const size_t begin = Begin(entry);
  const bool in_flow = entry.parent->is_flow;
  return {begin, in_flow ? entry.value().end : LineEnd(entry.value().end),
          Reindent(in_flow ? member.flow : member.block, 0, Column(begin))};
}

bool Layout::IsJson() const {
  return root_.is_flow && !root_.keys.empty() && TextOf(root_.keys.front()).starts_with('"');
}

std::string Layout::InlineText(const Value& value, bool in_flow, std::string_view like) const {
  if (value.is_object() || value.is_array()) {
    std::string text;
    for (const Member& member : value.members())
      text +=
          (text.empty() ? "" : ", ") + InlineText(member.key, true) + ": " + InlineText(member.value, true);
    for (const Value& item : value.items()) text += (text.empty() ? "" : ", ") + InlineText(item, true);
    return value.is_object() ? "{" + text + "}" : "[" + text + "]";
  }
  const std::string_view text = value.string();
  if (!value.is_string() || IsJson() || like.starts_with('"')) return ToJson(value);
  if (like.starts_with('\'') && text.find_first_of("'\n") == kNone) return "'" + std::string(text) + "'";
  return in_flow && text.find_first_of(",[]{}?") != kNone ? ToJson(value) : BlockText(value);
}

MemberText Layout::Nest(const Trail& trail, std::span<const std::string> parents, MemberText member) const {
  for (size_t index = parents.size(); index-- > 0;) {
    const std::string key = InlineText(parents[index], true);
    member = {Reindent(key + ":\n" + member.block, 0, IndentStep(trail)), key + ": {" + member.flow + "}"};
  }
  return member;
}

// How far this text indents a map inside another.
size_t Layout::IndentStep(const Trail& trail) const {
  for (const Entry& entry : trail) {
    if (entry.key() != nullptr && entry.value().type == Type::kMap && !entry.value().is_flow)
      return Column(entry.value().begin) - Column(entry.key()->begin);
  }
  return kUsualIndent;
}

// That of its key, or of its dash.
size_t Layout::Begin(const Entry& entry) const {
  if (entry.key() != nullptr) return entry.key()->begin;
  return entry.parent->is_flow ? entry.value().begin : text_.rfind('-', entry.value().begin - 1);
}

size_t Layout::LineEnd(size_t offset) const { return std::min(text_.size(), text_.find('\n', offset)); }

size_t Layout::Column(size_t offset) const { return offset - (text_.substr(0, offset).rfind('\n') + 1); }

// False on the first line, since the object may stand after a dash that the text leaves out.
bool Layout::StartsLine(size_t offset) const {
  const size_t before = text_.substr(0, offset).find_last_not_of(' ');
  return before != kNone && text_[before] == '\n';
}

}  // namespace scalegate::lint
