#include <cmath>

#include <fmt/core.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>

#include "base/text.h"
#include "base/wording.h"
#include "document/json/json.h"

namespace scalegate {
namespace {

using CompactWriter = rapidjson::Writer<rapidjson::StringBuffer>;

using IndentingWriter = rapidjson::PrettyWriter<rapidjson::StringBuffer>;

enum class Order { kAsGiven, kByKey };

template <typename Writer = CompactWriter>
std::string Written(const auto& write) {
  rapidjson::CrtAllocator allocator;  // Each would otherwise allocate one.
  rapidjson::StringBuffer buffer(&allocator);
  Writer writer(buffer, &allocator);
  write(writer);
  return {buffer.GetString(), buffer.GetSize()};
}

template <typename Writer>
void WriteString(Writer& writer, std::string_view text) {
  if (FindInvalidUtf8(text) != std::string_view::npos) return WriteString(writer, ToValidUtf8(text));
  writer.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

// Equal numbers get one spelling, which digests rely on: -0.0 is 0, and 1e16 has all its digits.
template <typename Writer>
void Write(Writer& writer, const Value& value, Order order = Order::kAsGiven) {
  if (value.is_string()) {
    WriteString(writer, value.string());
  } else if (value.is_object()) {
    const std::span<const Member> members = value.members();
    const std::vector<const Member*> sorted =
        SortedMembers(order == Order::kByKey ? members : members.first(0));
    writer.StartObject();
    for (size_t index = 0; index < members.size(); ++index) {
      const Member& member = order == Order::kByKey ? *sorted[index] : members[index];
      WriteString(writer, member.key);
      Write(writer, member.value, order);
    }
    writer.EndObject();
  } else if (value.is_array()) {
    writer.StartArray();
    for (const Value& item : value.items()) Write(writer, item, order);
    writer.EndArray();
  } else if (const std::optional<bool> flag = value.boolean()) {
    writer.Bool(*flag);
  } else if (const std::optional<int64_t> whole = value.integer()) {
    writer.Int64(*whole);
  } else if (const std::optional<double> real = value.number(); real && std::isfinite(*real)) {
    const std::string digits = fmt::format("{}", *real);
    writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
  } else {
    writer.Null();
  }
}

}  // namespace

void AppendJsonString(std::string& out, std::string_view text) {
  out += Written([&](CompactWriter& writer) { WriteString(writer, text); });
}

void AppendJson(std::string& out, const Value& value) { out += ToJson(value); }

std::string ToJson(const Value& value) {
  return Written([&](CompactWriter& writer) { Write(writer, value); });
}

// This form is for terminals and logs. Printable's escapes are JSON's own, so the value stays the same.
std::string ToIndentedJson(const Value& value) {
  const std::string json = Written<IndentingWriter>([&](IndentingWriter& writer) {
    writer.SetIndent(' ', 2);
    Write(writer, value);
  });
  std::string escaped;
  for (const std::string_view line : Split(json, '\n')) escaped.append(Printable(line)).push_back('\n');
  escaped.pop_back();
  return escaped;
}

uint64_t Digest(const Value& value) {
  const std::string json = Written([&](CompactWriter& writer) { Write(writer, value, Order::kByKey); });
  uint64_t hash = 0xcbf29ce484222325;  // FNV-1a.
  const auto add = [&](std::string_view bytes) {
    for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  };
  // Stored digests were taken of text in which every control character but \n is `\u00xx`, in lower case.
  constexpr std::string_view kShortEscapes = "bt__fr";  // From U+0008.
  std::string_view rest = json;
  for (size_t at = 0; (at = rest.find('\\')) != std::string_view::npos;) {
    const std::string_view escape = rest.substr(at, rest[at + 1] == 'u' ? 6 : 2);
    const size_t control = kShortEscapes.find(escape[1]);
    add(rest.substr(0, at));
    add(control == std::string_view::npos ? Lower(escape) : fmt::format("\\u{:04x}", 8 + control));
    rest.remove_prefix(at + escape.size());
  }
  add(rest);
  return hash;
}

}  // namespace scalegate
