#include <algorithm>

#include <re2/re2.h>

#include "base/text.h"
#include "document/json/json.h"
#include "lint/input/locator.h"
#include "lint/render/origin.h"

namespace scalegate::lint {
namespace {

// The table that aligns two texts has a cell for each pair of lines.
constexpr size_t kMaxCells = 4'000'000;

using Lines = std::vector<std::string_view>;

Lines TrimmedLines(const Source& source) {
  Lines lines = Split(source.text(), '\n');
  for (std::string_view& line : lines) line = Trim(line);
  return lines;
}

// 2 if the template's line is printed as it is, 1 if it starts with the same key and goes on with an action.
int Likeness(std::string_view printed, std::string_view written) {
  if (printed == written) return printed.empty() ? 0 : 2;
  const size_t colon = written.find(':');
  const size_t action = written.find("{{");
  return colon < action && action != std::string_view::npos &&
                 printed.starts_with(written.substr(0, colon + 1))
             ? 1
             : 0;
}

// For each printed line, the line of the template that it comes from, or 0. Both count from 1. It is their
// heaviest common subsequence, so the branch of a condition that was not taken is passed over.
std::vector<uint32_t> Align(const Lines& printed, const Lines& written) {
  std::vector<uint32_t> origins(printed.size() + 1);
  if (printed.size() * written.size() > kMaxCells) return origins;
  std::vector<std::vector<int>> best(printed.size() + 1, std::vector<int>(written.size() + 1));
  for (size_t row = printed.size(); row-- > 0;) {
    for (size_t column = written.size(); column-- > 0;) {
      best[row][column] = std::max({best[row + 1][column], best[row][column + 1],
                                    best[row + 1][column + 1] + Likeness(printed[row], written[column])});
    }
  }
  for (size_t row = 0, column = 0; row < printed.size() && column < written.size();) {
    const int likeness = Likeness(printed[row], written[column]);
    if (likeness > 0 && best[row][column] == best[row + 1][column + 1] + likeness) {
      origins[++row] = ++column;
    } else if (best[row][column] == best[row + 1][column]) {
      ++row;
    } else {
      ++column;
    }
  }
  return origins;
}

// A template may quote a number.
bool IsSameValue(const Value& left, const Value& right) {
  const auto text = [](const Value& value) {
    return value.is_string() ? std::string(value.string()) : ToJson(value);
  };
  return left == right || (left.is_string() != right.is_string() && text(left) == text(right));
}

// The keys under which a subchart has its values, each with a dot after it. A template's output starts with a
// comment such as `# shop/charts/mail/templates/a.yaml`.
std::string ScopeOfValues(const Source& output) {
  const std::vector<std::string_view> names = Split(output.Line(1), '/');
  std::string scope;
  for (size_t index = 1; index + 1 < names.size() && names[index] == "charts"; index += 2)
    scope.append(names[index + 1]).push_back('.');
  return scope;
}

// Of the one value that a line of a template names, if it is what was printed.
Location FindNamedValue(std::string_view line, const Value& printed, const std::string& scope,
                        std::span<const Document> layers) {
  static const auto* const reference = new RE2(R"(\.Values\.([\w.]+))");
  re2::StringPiece rest(line.data(), line.size());
  std::string path;
  if (!RE2::FindAndConsume(&rest, *reference, &path) || RE2::PartialMatch(rest, *reference)) return {};
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    const Value& value = ValueAt(layer->value, path.starts_with("global.") ? path : scope + path);
    if (!value.is_null())
      return IsSameValue(value, printed) ? Location{layer->source, value.position()} : Location();
  }
  return {};
}

// Those that hold `wanted` under `key`, or as an item if that is empty.
void FindCopies(const Value& values, std::string_view key, const Value& wanted,
                std::vector<Position>& found) {
  for (const Value& item : values.items()) {
    if (key.empty() && item == wanted) found.push_back(item.position());
    FindCopies(item, key, wanted, found);
  }
  for (const Member& member : values.members()) {
    if (member.key == key && IsSameValue(member.value, wanted)) found.push_back(member.position);
    FindCopies(member.value, key, wanted, found);
  }
}

// Of the one place in the values that has the field's key and value, as for a block that `toYaml` prints.
Location FindCopiedValue(const FieldPath& field, const Value& printed, const std::string& scope,
                         std::span<const Document> layers) {
  const auto* key = field.steps.empty() ? nullptr : std::get_if<std::string>(&field.steps.back());
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    std::vector<Position> found;
    FindCopies(scope.empty() ? layer->value : ValueAt(layer->value, scope.substr(0, scope.size() - 1)),
               key != nullptr ? *key : "", printed, found);
    if (!found.empty()) return found.size() == 1 ? Location{layer->source, found.front()} : Location();
  }
  return {};
}

}  // namespace

std::vector<Origin> OriginsInChart(const Group& group, const Resource& resource,
                                   std::span<const Finding> findings) {
  if (findings.empty()) return {};
  const Source& source = *resource.helm_template;
  const Value& object = resource.manifest->object;
  const Lines printed = TrimmedLines(*resource.manifest->source);
  const Lines written = TrimmedLines(source);
  const std::vector<uint32_t> lines = Align(printed, written);
  const std::string scope = ScopeOfValues(*resource.manifest->source);
  Locator locator;
  std::vector<Origin> origins;
  for (const Finding& finding : findings) {
    FieldPath field = PresentPart(finding.field, object);
    const Value& value = field.Resolve(object);
    Origin& origin = origins.emplace_back(Origin{.location = {&source}});
    Position position = locator.Locate(object, field, finding.part);
    uint32_t line = lines[position.line];
    origin.is_exact = line > 0;
    const bool is_literal = line > 0 && written[line - 1] == printed[position.line - 1];
    // A fault that rests on another object is no fault of the value.
    if (!is_literal && finding.basis == Basis::kObject) {
      if (line > 0) origin.value = FindNamedValue(written[line - 1], value, scope, group.values);
      if (origin.value.source == nullptr) origin.value = FindCopiedValue(field, value, scope, group.values);
    }

    // What an action prints is shown at the key above it.
    while (line == 0 && !field.steps.empty()) {
      field.steps.pop_back();
      position = locator.Locate(object, field, Part::kKey);
      line = lines[position.line];
    }
    if (line == 0) continue;
    const auto indent = [](std::string_view text) {
      return static_cast<uint32_t>(text.find_first_not_of(" \t"));
    };
    const uint32_t column = position.column - indent(resource.manifest->source->Line(position.line));
    origin.location.position = {
        line, indent(source.Line(line)) + std::min<uint32_t>(column, written[line - 1].size())};
  }
  return origins;
}

}  // namespace scalegate::lint
