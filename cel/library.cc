#include "cel/library.h"

#include <algorithm>

#include "base/wording.h"

namespace scalegate::cel {
namespace {

auto Tables() {
  return std::array{Operators(), Conversions(), Strings(),   Lists(),     Formatting(),
                    Patterns(),  Times(),       Optionals(), Quantities()};
}

bool TakesCount(const Overload& overload, size_t arguments) {
  const size_t most = kMaxArguments - std::ranges::count(overload.parameters, KindSet{0});
  return arguments == most || (arguments + 1 == most && (overload.parameters[arguments] & kOmittable) != 0);
}

}  // namespace

bool Overload::MayAccept(Types types) const {
  for (size_t index = 0; index < types.size(); ++index) {
    if (!cel::MayAccept(parameters[index], types[index])) return false;
  }
  return true;
}

std::vector<const Overload*> FindOverloads(std::string_view name, Overload::Style style, size_t arguments) {
  std::vector<const Overload*> found;
  for (const std::span<const Overload> table : Tables()) {
    for (const Overload& overload : table) {
      if (overload.name == name && (overload.style & style) != 0 && TakesCount(overload, arguments)) {
        found.push_back(&overload);
      }
    }
  }
  return found;
}

std::vector<std::string_view> FunctionNames() {
  std::vector<std::string_view> names;
  for (const std::span<const Overload> table : Tables()) {
    for (const Overload& overload : table) names.push_back(overload.name);
  }
  return names;
}

std::string NoOverloadMessage(std::string_view name, std::span<const std::string> argument_types) {
  std::string message = "no overload of " + Quote(name) + " takes (";
  for (const std::string& type : argument_types)
    message += &type == argument_types.data() ? type : ", " + type;
  return message + ")";
}

Value NoOverload(std::string_view name, Arguments arguments, Context& context) {
  return context.Error("no overload takes these arguments", [&] {
    std::vector<std::string> kinds;
    for (const Value& argument : arguments) kinds.emplace_back(ShortKindName(argument.kind()));
    return NoOverloadMessage(name, kinds);
  });
}

}  // namespace scalegate::cel
