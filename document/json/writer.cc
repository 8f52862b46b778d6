#include <cmath>

#include <fmt/core.h>

#include "base/text.h"
#include "document/json/json.h"

namespace scalegate {
namespace {

struct Layout {
  bool indented = false;
  bool sorted = false;
};

void Write(std::string& out, const Value& value, Layout layout, size_t depth);

void BreakLine(std::string& out, Layout layout, size_t depth) {
  if (layout.indented) out.append("\n").append(2 * depth, ' ');
}

void WriteArray(std::string& out, std::span<const Value> items, Layout layout, size_t depth) {
  out += '[';
  for (const Value& item : items) {
    if (&item != items.data()) out += ',';
    BreakLine(out, layout, depth + 1);
    Write(out, item, layout, depth + 1);
  }
  if (!items.empty()) BreakLine(out, layout, depth);
  out += ']';
}

void WriteObject(std::string& out, std::span<const Member> members, Layout layout, size_t depth) {
  const std::vector<const Member*> sorted = SortedMembers(layout.sorted ? members : members.first(0));
  out += '{';
  for (size_t index = 0; index < members.size(); ++index) {
    const Member& member = layout.sorted ? *sorted[index] : members[index];
    if (index > 0) out += ',';
    BreakLine(out, layout, depth + 1);
    AppendJsonString(out, member.key);
    out += layout.indented ? ": " : ":";
    Write(out, member.value, layout, depth + 1);
  }
  if (!members.empty()) BreakLine(out, layout, depth);
  out += '}';
}

// Equal numbers get one spelling, which digests rely on: -0.0 is 0, and 1e16 has all its digits.
void WriteNumber(std::string& out, const Value& value) {
  if (const std::optional<int64_t> whole = value.integer()) {
    out += std::to_string(*whole);
  } else {
    out += std::isfinite(*value.number()) ? fmt::format("{}", *value.number()) : "null";
  }
}

void Write(std::string& out, const Value& value, Layout layout, size_t depth) {
  switch (value.type()) {
    case Value::Type::kNull:
      out += "null";
      break;
    case Value::Type::kBool:
      out += *value.boolean() ? "true" : "false";
      break;
    case Value::Type::kInteger:
    case Value::Type::kDouble:
      WriteNumber(out, value);
      break;
    case Value::Type::kString:
      AppendJsonString(out, value.string());
      break;
    case Value::Type::kArray:
      WriteArray(out, value.items(), layout, depth);
      break;
    case Value::Type::kObject:
      WriteObject(out, value.members(), layout, depth);
      break;
  }
}

bool NeedsNoEscape(char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; }

}  // namespace

void AppendJsonString(std::string& out, std::string_view text) {
  out += '"';
  while (!text.empty()) {
    size_t plain = 0;
    while (plain < text.size() && NeedsNoEscape(text[plain])) ++plain;
    out.append(text.substr(0, plain));
    text.remove_prefix(plain);
    if (text.empty()) break;
    const char32_t point = TakeCodePoint(text);
    if (point == '"' || point == '\\') {
      out.append({'\\', static_cast<char>(point)});
    } else if (point == '\n') {
      out += "\\n";
    } else if (point < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<unsigned>(point));
    } else {
      AppendUtf8(out, point);
    }
  }
  out += '"';
}

void AppendJson(std::string& out, const Value& value) { Write(out, value, {}, 0); }

std::string ToJson(const Value& value) {
  std::string out;
  AppendJson(out, value);
  return out;
}

std::string ToIndentedJson(const Value& value) {
  std::string out;
  Write(out, value, {.indented = true}, 0);
  return out;
}

uint64_t Digest(const Value& value) {
  std::string canonical;
  Write(canonical, value, {.sorted = true}, 0);
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  for (const char byte : canonical) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

}  // namespace scalegate
