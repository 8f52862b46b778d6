#include "lint/output/masker.h"

#include <algorithm>
#include <functional>
#include <set>

#include "base/credentials.h"
#include "base/text.h"
#include "document/yaml/outline.h"
#include "validation/schema/shape.h"
#include "validation/triggers/harmless_values.h"

namespace scalegate::lint {
namespace {

using yaml::Outline;
using Type = yaml::Event::Type;
using Names = std::set<std::string_view>;

constexpr size_t kNone = std::string_view::npos;

void AddScalarFields(const validation::Shape& shape, Names& names) {
  for (const validation::Shape& element : shape.element) AddScalarFields(element, names);
  for (const validation::Property& property : shape.properties) {
    const validation::Shape& inner = property.shape;
    const validation::Shape& item =
        inner.type == validation::Shape::Type::kList ? inner.element.front() : inner;
    if (item.type != validation::Shape::Type::kMap && item.type != validation::Shape::Type::kStruct)
      names.insert(property.name);
    AddScalarFields(inner, names);
  }
}

// Whether a judged kind has a field of this name for a scalar, or for a list of them.
bool IsKnownField(std::string_view key) {
  static const Names kNames = [] {
    Names names = {"restartPolicy", "cpu", "memory"};  // Rules also read these in a pod template.
    for (const KindInfo& kind : JudgedKinds())
      AddScalarFields(*validation::FindShape(kind.kind, kind.api_version), names);
    return names;
  }();
  return kNames.contains(key);
}

const Outline* FindValue(const Outline& map, std::string_view key) {
  const auto found = std::ranges::find(map.keys, key, &Outline::text);
  return found == map.keys.end() ? nullptr : &map.values[found - map.keys.begin()];
}

// A count, a percentage or a switch.
bool IsTrivial(const Outline& scalar) {
  constexpr size_t kMaxDigits = 3;
  const std::string& text = scalar.text;
  return (text.size() <= kMaxDigits && ParseInteger(text)) || ParseGoBool(text).has_value();
}

// The length of the key and colon that the text starts with, or 0.
size_t KeyLength(std::string_view text) {
  const size_t quotes = text.starts_with('"') || text.starts_with('\'') ? 1 : 0;
  const auto is_of_key = [](char c) {
    return IsAlphanumeric(c) || c == '_' || c == '-' || c == '.' || c == '/';
  };
  const size_t colon = std::ranges::find_if_not(text.substr(quotes), is_of_key) - text.begin() + quotes;
  if (colon >= text.size() || text[colon] != ':' || (quotes > 0 && text[colon - 1] != text[0])) return 0;
  return quotes > 0 || colon + 1 == text.size() || text[colon + 1] == ' ' ? colon + 1 : 0;
}

// A key can stand at the start of the line, and after a brace or a comma in braces, but not in quotes.
std::string MaskBrokenLine(std::string_view line) {
  constexpr std::string_view kPunctuation = " \t:,[]{}\"'#|>\\";
  std::string masked(line);
  bool may_be_key = true;
  bool in_braces = false;
  bool in_value = false;
  char quote = 0;
  for (size_t index = std::min(line.size(), line.find_first_not_of(" \t-")); index < line.size(); ++index) {
    const char c = line[index];
    if (const size_t length = may_be_key ? KeyLength(line.substr(index)) : 0; length > 0) {
      index += length - 1;
      may_be_key = in_value = false;
      continue;
    }
    if (kPunctuation.find(c) == kNone) masked[index] = '*';
    if (quote != 0) {
      if (c == quote && line[index - 1] != '\\') quote = 0;
    } else if (c != ' ') {
      if (c == '"' || c == '\'') quote = c;
      in_braces = in_braces || (c == '{' && !in_value);
      in_value = c != '[' && c != '{';
      may_be_key = in_braces && (c == '{' || c == ',');
    }
  }
  return masked;
}

// What a scalar stands under.
struct Context {
  enum class Zone : uint8_t { kFields, kLabels, kTrigger, kTriggerMetadata, kSecret };

  Zone zone = Zone::kFields;
  std::string_view key{};
  std::string_view trigger_type{};
  bool in_reference = false;  // Its map names another object, so `key` and `secret` are names too.
};

// Masks one document that parses.
class OutlineMasker {
 public:
  OutlineMasker(const triggers::ScalerCatalog& catalog, std::string& text) : catalog_(catalog), text_(text) {}

  void Visit(const Outline& node, Context context) {
    if (node.type == Type::kList) {
      for (const Outline& item : node.values) Visit(item, context);
    } else if (node.type == Type::kMap) {
      VisitMap(node, context);
    } else if (IsEmbeddedYaml(node, context)) {
      KeepOnlyKeys(node);
    } else if (!IsHarmless(node, context)) {
      Star(node);
    } else {
      MaskStraySettings(node);
    }
  }

 private:
  using Zone = Context::Zone;

  void MaskStraySettings(const Outline& node) {
    const size_t line_end = std::string_view(text_).substr(0, node.end).find('\n', node.begin);
    if (node.is_plain && line_end != kNone) {
      // A further line of a plain value is often a setting that has lost its colon.
      Star({.begin = line_end, .end = node.end});
    } else if (UpToStrayCredential(node.text) != node.text) {
      Star(node);
    }
  }

  void VisitMap(const Outline& map, Context context) {
    const Outline* type = FindValue(map, "type");
    if (context.zone != Zone::kSecret &&
        (context.key == "triggers" || (type != nullptr && FindValue(map, "metadata") != nullptr)))
      context = {.zone = Zone::kTrigger, .trigger_type = type != nullptr ? std::string_view(type->text) : ""};
    context.in_reference = std::ranges::any_of(map.keys, [](const Outline& key) {
      return key.text == "name" || key.text == "parameter" || key.text == "operator" || key.text == "path";
    });
    for (size_t index = 0; index < map.keys.size(); ++index) {
      const Outline& key = map.keys[index];
      const Outline& value = map.values[index];
      // An unquoted value with a brace or a comma turns into keys.
      if (key.type != Type::kScalar || (map.is_flow && value.begin == value.end)) Star(key);
      Context inner = context;
      inner.key = key.text;
      if (value.type != Type::kScalar) inner.zone = ZoneBelow(context.zone, key.text, value);
      if (const size_t shown = UpToStrayValue(key.text, context.key).size(); shown < key.text.size()) {
        StarStrayValue(key, shown);
        inner.zone = Zone::kSecret;
      }
      Visit(value, inner);
    }
  }

  static Zone ZoneBelow(Zone zone, std::string_view key, const Outline& value) {
    if (zone == Zone::kTrigger)
      return key == "authenticationRef" || key == "triggers" ? Zone::kFields : Zone::kTriggerMetadata;
    if (zone != Zone::kFields || key == "data" || key == "stringData") return Zone::kSecret;
    return key == "labels" || key == "matchLabels" || (key == "rules" && value.type == Type::kMap)
               ? Zone::kLabels
               : Zone::kFields;
  }

  bool IsHarmless(const Outline& scalar, const Context& context) const {
    const std::string_view key = context.key;
    const std::string_view text = scalar.text;
    // An alias, an anchor or a tag may be the start of an unquoted password.
    if (context.zone == Zone::kSecret || (scalar.is_marked && !IsKnownField(key))) return false;
    if (context.zone == Zone::kTriggerMetadata)
      return triggers::IsHarmlessValue(catalog_, context.trigger_type, key, text);
    const bool is_name = (key == "key" || key == "secret") && context.in_reference;
    if (MayHoldCredential(text) || (MayNameCredential(key) && !is_name)) return false;
    if (context.zone == Zone::kTrigger)
      return key == "type" || key == "name" || key == "metricType" || key == "useCachedMetrics" ||
             (IsKnownField(key) && IsTrivial(scalar));
    if (IsTrivial(scalar) || context.zone == Zone::kLabels) return true;
    // A variable's value may be anything, but func's reference to a Secret only names it.
    if (key == "value") return text.starts_with("{{") && text.ends_with("}}");
    return IsKnownField(key) || key.find("keda.sh/") != kNone || key.starts_with("scalegate.dev/");
  }

  // A patch or a chart's values, written as a block of text.
  bool IsEmbeddedYaml(const Outline& scalar, const Context& context) const {
    return context.zone == Zone::kFields && text_[scalar.begin] == '|' &&
           (context.key == "patch" || context.key == "patchesStrategicMerge" || context.key == "values");
  }

  void KeepOnlyKeys(const Outline& node) {
    const std::string block = text_.substr(node.begin, node.end - node.begin);
    for (const std::string_view line : Split(block, '\n'))
      text_.replace(node.begin + (line.data() - block.data()), line.size(), MaskBrokenLine(line));
  }

  // Keeps the quotes, and the indentation of further lines.
  void Star(const Outline& node) {
    const bool is_quoted =
        node.end - node.begin >= 2 && (text_[node.begin] == '"' || text_[node.begin] == '\'');
    const size_t margin = is_quoted ? 1 : 0;
    bool in_indent = false;
    for (size_t index = node.begin + margin; index + margin < node.end; ++index) {
      in_indent = text_[index] == '\n' || (in_indent && text_[index] == ' ');
      if (!in_indent) text_[index] = '*';
    }
  }

  // Stars what follows the first `shown` bytes of a key and their separator.
  void StarStrayValue(const Outline& key, size_t shown) {
    const size_t margin = key.is_plain ? 0 : 1;
    for (size_t index = key.begin + margin + shown + 1; index + margin < key.end; ++index) {
      if (text_[index] != '\n') text_[index] = '*';
    }
  }

  const triggers::ScalerCatalog& catalog_;
  std::string& text_;
};

// A comment on a line of its own may be a setting that was switched off.
bool MayHoldValue(std::string_view comment, bool has_own_line) {
  return MayHoldCredential(comment) || (has_own_line && comment.find(':') != kNone) ||
         std::ranges::any_of(Split(comment, ' '), MayNameCredential);
}

void MaskComments(std::string_view document, const Outline& root, std::string& masked) {
  for (const std::string_view comment : yaml::FindComments(document, root)) {
    const size_t offset = comment.data() - document.data();
    const size_t previous = document.substr(0, offset).find_last_not_of(" \t");
    if (MayHoldValue(comment, previous == kNone || document[previous] == '\n'))
      masked.replace(offset + 1, comment.size() - 1, comment.size() - 1, '*');
  }
}

// From the `---` before the offset up to the next one.
std::string_view DocumentAround(std::string_view text, size_t offset) {
  const size_t begin = text.substr(0, offset + 3).rfind("\n---") + 1;
  return text.substr(begin, text.find("\n---", offset) - begin);
}

}  // namespace

std::string_view Masker::Line(const Source& source, uint32_t line) {
  const std::string_view text = source.Line(line);
  if (text.empty()) return text;
  const std::less<> precedes;
  if (precedes(text.data(), document_.data()) ||
      !precedes(text.data(), document_.data() + document_.size())) {
    document_ = DocumentAround(source.text(), text.data() - source.text().data());
    if (const std::optional<Outline> root = yaml::ParseOutline(document_)) {
      masked_ = document_;
      OutlineMasker(catalog_, masked_).Visit(*root, {});
      MaskComments(document_, *root, masked_);
    } else {
      masked_.clear();
      for (const std::string_view each : Split(document_, '\n'))
        masked_.append(MaskBrokenLine(each)).push_back('\n');
    }
  }
  return std::string_view(masked_).substr(text.data() - document_.data(), text.size());
}

}  // namespace scalegate::lint
