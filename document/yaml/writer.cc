// yaml-cpp writes the scalars. Their style is chosen here, since it would leave "true" and "10" unquoted, and
// so is the layout, since it cannot leave a list unindented as kubectl does.
#include <algorithm>

#include <yaml-cpp/emitter.h>

#include "base/text.h"
#include "document/json/json.h"
#include "document/yaml/scalar.h"
#include "document/yaml/yaml.h"

namespace scalegate {
namespace {

constexpr size_t kIndent = 2;
// A longer key needs a `?` before it.
constexpr size_t kMaxSimpleKey = 1000;

// Also true of what YAML 1.1 takes for a line break or a byte order mark.
bool NeedsEscape(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point <= 0x9F) || point == 0x2028 || point == 0x2029 ||
         point == 0xFEFF || (point >= kReplacementCharacter && point <= 0xFFFF);
}

bool IsPrintable(std::string_view text, bool or_ascii_control = false) {
  while (!text.empty()) {
    const char32_t point = TakeCodePoint(text);
    if (NeedsEscape(point) && !(or_ascii_control && point < 0x20)) return false;
  }
  return true;
}

// Other readers of YAML 1.1 take `1:30` for a number and `2024-01-02` for a date.
bool LooksLikeTime(std::string_view text) {
  return text.find_first_of(":-") != std::string_view::npos &&
         text.find_first_not_of("0123456789:-+._TtZ ") == std::string_view::npos;
}

bool CanBePlain(std::string_view text) {
  if (yaml::ResolvePlainScalar(text) || LooksLikeTime(text) || !IsPrintable(text)) return false;
  constexpr std::string_view kIndicators = "-?:,[]{}#&*!|>'\"%@` <=";
  return kIndicators.find(text.front()) == std::string_view::npos && !text.starts_with("...") &&
         text.back() != ' ' && text.back() != ':' && text.find(": ") == std::string_view::npos &&
         text.find(" #") == std::string_view::npos;
}

bool CanBeLiteralBlock(std::string_view text) {
  if (text.find('\n') == std::string_view::npos || text[0] == ' ' || text[0] == '\n' ||
      text.ends_with("\n\n")) {
    return false;
  }
  return std::ranges::all_of(Split(text, '\n'),
                             [](std::string_view line) { return IsPrintable(line) && !line.ends_with(' '); });
}

void AppendString(std::string& out, std::string_view text) {
  if (CanBePlain(text)) return void(out += text);
  // JSON in an annotation stays readable.
  const bool single_quotes = IsPrintable(text) && text.find('"') != std::string_view::npos &&
                             text.find('\'') == std::string_view::npos;
  YAML::Emitter emitter;
  if (!IsPrintable(text, true)) emitter << YAML::EscapeNonAscii;
  emitter << (single_quotes ? YAML::SingleQuoted : YAML::DoubleQuoted) << ToValidUtf8(text);
  out.append(emitter.c_str(), emitter.size());
}

void AppendLiteralBlock(std::string& out, std::string_view text, size_t indent) {
  out += text.ends_with('\n') ? "|\n" : "|-\n";
  if (text.ends_with('\n')) text.remove_suffix(1);
  for (const std::string_view line : Split(text, '\n')) {
    out.append(line.empty() ? 0 : indent, ' ').append(line).push_back('\n');
  }
}

void AppendKey(std::string& out, std::string_view key, size_t indent) {
  const size_t start = out.size();
  AppendString(out, key);
  if (out.size() - start > kMaxSimpleKey) out.insert(start, "? ").append("\n").append(indent, ' ');
  out += ':';
}

// Starts where the output stands, which is at column `indent` for a collection, and ends its last line.
void AppendNode(std::string& out, const Value& value, size_t indent) {
  const auto start_entry = [&] {
    if (out.ends_with('\n')) out.append(indent, ' ');
  };
  for (const Member& member : value.members()) {
    start_entry();
    AppendKey(out, member.key, indent);
    const bool is_list = !member.value.items().empty();
    out += is_list || !member.value.members().empty() ? '\n' : ' ';
    AppendNode(out, member.value, is_list ? indent : indent + kIndent);
  }
  for (const Value& item : value.items()) {
    start_entry();
    out += "- ";
    AppendNode(out, item, indent + kIndent);
  }
  if (!value.members().empty() || !value.items().empty()) return;
  if (indent > 0 && CanBeLiteralBlock(value.string())) return AppendLiteralBlock(out, value.string(), indent);
  if (value.is_string()) {
    AppendString(out, value.string());
  } else {
    AppendJson(out, value);
  }
  out += '\n';
}

}  // namespace

std::string ToYaml(const Value& value) {
  std::string out;
  AppendNode(out, value, 0);
  return out;
}

}  // namespace scalegate
