#include "document/yaml/outline.h"

#include <algorithm>

#include "document/json/json.h"
#include "document/repeated_keys.h"
#include "document/yaml/scalar.h"

namespace scalegate::yaml {
namespace {

Outline Read(EventReader& events, const Event& event, std::string_view text, size_t depth) {
  if (depth > kMaxNesting) throw Error{"nested too deep"};
  Outline node{.type = event.type,
               .text = std::string(event.text),
               .is_plain = event.is_plain,
               .is_flow = event.is_flow,
               .is_marked = !event.anchor.empty() || !event.tag.empty(),
               .begin = event.begin,
               .end = event.end};
  if (event.type != Event::Type::kList && event.type != Event::Type::kMap) {
    // libyaml ends a block scalar where the next line's content starts.
    while (node.end > node.begin && (text[node.end - 1] == '\n' || text[node.end - 1] == ' ')) --node.end;
    return node;
  }
  Event next = events.Next();
  for (; next.type != Event::Type::kEnd; next = events.Next()) {
    const bool is_key = node.type == Event::Type::kMap && node.keys.size() == node.values.size();
    (is_key ? node.keys : node.values).push_back(Read(events, next, text, depth + 1));
  }
  node.end = node.is_flow ? next.end : node.values.back().end;
  return node;
}

void AddComments(std::string_view gap, std::vector<std::string_view>& comments) {
  for (size_t at = gap.find('#'); at != std::string_view::npos;
       at = gap.find('#', at + comments.back().size()))
    comments.push_back(gap.substr(at, gap.find('\n', at) - at));
}

// Comments can stand only between scalars. `offset` is where the last scalar ended.
void AddComments(std::string_view text, const Outline& node, size_t& offset,
                 std::vector<std::string_view>& comments) {
  if (node.type == Event::Type::kScalar && node.begin >= offset) {
    AddComments(text.substr(offset, node.begin - offset), comments);
    offset = node.end;
  }
  for (size_t index = 0; index < node.values.size(); ++index) {
    if (!node.keys.empty()) AddComments(text, node.keys[index], offset, comments);
    AddComments(text, node.values[index], offset, comments);
  }
}

// JSON may write an emoji as two escaped surrogates, which YAML forbids. Each gets another code of the same
// length, so only the content of such strings is off.
std::string WithoutSurrogates(std::string_view text) {
  std::string copy(text);
  if (!text.starts_with('{')) return copy;
  for (size_t at = copy.find("\\u"); at != std::string::npos; at = copy.find("\\u", at + 2)) {
    if (copy[at + 2] == 'd' || copy[at + 2] == 'D') copy[at + 2] = 'e';
  }
  return copy;
}

// To kubectl `---#` is a separator and a comment, but to libyaml it starts a scalar.
void BlankSeparatorBeforeComment(std::string& text) {
  const size_t start = text.starts_with('\n') ? 1 : 0;
  if (text.compare(start, 4, "---#") == 0) std::fill_n(&text[start], 3, ' ');
}

}  // namespace

Value Outline::ToValue() const {
  if (type == Event::Type::kList) {
    Array items;
    for (const Outline& item : values) items.push_back(item.ToValue());
    return items;
  }
  if (type == Event::Type::kMap) {
    Object members;
    for (size_t index = 0; index < keys.size(); ++index)
      members.push_back({keys[index].text, values[index].ToValue()});
    DropRepeatedKeys(members);
    return members;
  }
  return is_plain ? ResolvePlainScalar(text).value_or(text) : text;
}

std::optional<Outline> ParseOutline(std::string_view text) {
  try {
    std::string readable = WithoutSurrogates(text);
    BlankSeparatorBeforeComment(readable);
    EventReader events(readable, 1);
    const Event first = events.Next();
    if (first.type == Event::Type::kEnd) return std::nullopt;
    Outline root = Read(events, first, text, 0);
    events.Next();  // Refuses whatever follows.
    return root;
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::vector<std::string_view> FindComments(std::string_view text, const Outline& root) {
  std::vector<std::string_view> comments;
  size_t offset = 0;
  AddComments(text, root, offset, comments);
  AddComments(text.substr(offset), comments);
  return comments;
}

}  // namespace scalegate::yaml
