#include "tests/cel/environment.h"

#include <algorithm>
#include <utility>

namespace scalegate::cel {

void Environment::Add(std::string name, Type type, Value value) {
  variables.push_back({std::move(name), std::move(type)});
  values_.push_back(value);
}

Value Environment::List(const std::vector<Value>& elements) {
  const std::span<Value> kept = arena.Allocate<Value>(elements.size());
  std::ranges::copy(elements, kept.begin());
  return Value::List(kept);
}

Value Environment::Map(const std::vector<Entry>& entries) {
  const std::span<Entry> kept = arena.Allocate<Entry>(entries.size());
  std::ranges::copy(entries, kept.begin());
  return Value::Map(kept);
}

Value Environment::RandomValue(const Type& type, std::mt19937& random) {
  const auto up_to = [&](uint64_t most) { return random() % 4 == 0 ? random() % (most + 1) : most; };
  std::vector<Value> elements;
  std::vector<Entry> entries;
  switch (type.kind()) {
    case Kind::kString: {
      // Few letters, often just one, so that searches and comparisons go a long way.
      const std::string_view letters = random() % 2 == 0 ? "a" : "aaab,\"";
      std::string text(up_to(type.max_bytes()), ' ');
      for (char& c : text) c = letters[random() % letters.size()];
      return Value::String(arena.Copy(text));
    }
    case Kind::kList:
      for (uint64_t left = up_to(type.max_items()); left > 0; --left)
        elements.push_back(RandomValue(type.element(), random));
      return List(elements);
    case Kind::kMap:
      for (uint64_t left = up_to(type.max_items()); left > 0; --left) {
        std::string key(type.key().max_bytes(), 'a');
        key.back() = static_cast<char>('a' + left - 1);
        entries.push_back({Value::String(arena.Copy(key)), RandomValue(type.element(), random)});
      }
      return Map(entries);
    case Kind::kObject:
      for (const Field& field : type.fields())
        entries.push_back({Value::String(arena.Copy(field.name)), RandomValue(field.type, random)});
      return Map(entries);
    default:
      return Value::Int(static_cast<int64_t>(random() % 4));
  }
}

void AddSamples(Environment& environment, std::mt19937& random) {
  const auto add = [&](const std::string& name, const std::string& dyn_name, const Type& type) {
    const Value value = environment.RandomValue(type, random);
    environment.Add(name, type, value);
    environment.Add(dyn_name, Type::Dyn(type.bounds()), value);
  };
  const Type text = Type::String(random() % 130);
  const Type list = Type::List(text, random() % 18);
  const Type map = Type::Map(Type::String(1 + random() % 70), text, random() % 18);
  add("i", "di", Type::Int());
  add("s", "ds", text);
  add("x", "dx", Type::String(random() % 20));
  add("l", "dl", list);
  add("m", "dm", map);
  add("ll", "dll", Type::List(list, 3));
  add("o", "d", Type::Object({{"i", Type::Int()}, {"s", text}, {"l", list}, {"m", map}}));
}

}  // namespace scalegate::cel
