#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cel/context.h"
#include "cel/type.h"
#include "cel/value.h"

// The operators and functions, as tables of overloads. One entry serves the checker, the estimator and the
// evaluator, so the three cannot drift apart.
namespace scalegate::cel {

// The kinds that a parameter accepts, one bit for each.
using KindSet = uint32_t;
constexpr KindSet SetOf(Kind kind) { return KindSet{1} << static_cast<int>(kind); }

inline constexpr KindSet kBool = SetOf(Kind::kBool);
inline constexpr KindSet kInt = SetOf(Kind::kInt);
inline constexpr KindSet kUint = SetOf(Kind::kUint);
inline constexpr KindSet kDouble = SetOf(Kind::kDouble);
inline constexpr KindSet kString = SetOf(Kind::kString);
inline constexpr KindSet kBytes = SetOf(Kind::kBytes);
inline constexpr KindSet kList = SetOf(Kind::kList);
inline constexpr KindSet kMap = SetOf(Kind::kMap) | SetOf(Kind::kObject);
inline constexpr KindSet kOptional = SetOf(Kind::kOptional);
inline constexpr KindSet kTimestamp = SetOf(Kind::kTimestamp);
inline constexpr KindSet kDuration = SetOf(Kind::kDuration);
inline constexpr KindSet kQuantity = SetOf(Kind::kQuantity);
inline constexpr KindSet kNumber = kInt | kUint | kDouble;
inline constexpr KindSet kMapKey = kBool | kInt | kUint | kString;
inline constexpr KindSet kAny = SetOf(Kind::kDyn) - 1;
// Marks a last parameter that may be left out.
inline constexpr KindSet kOmittable = KindSet{1} << 31;

inline bool Accepts(KindSet kinds, const Value& value) { return (kinds & SetOf(value.kind())) != 0; }
inline bool MayAccept(KindSet kinds, const Type& type) {
  return type.is(Kind::kDyn) || (kinds & SetOf(type.kind())) != 0;
}

inline constexpr size_t kMaxArguments = 4;
using Arguments = std::span<const Value>;
using Types = std::span<const Type>;
// The bytes of text in each argument; 0 where there is none.
using TextSizes = std::array<uint64_t, kMaxArguments>;

constexpr uint64_t PriceOfReading(const TextSizes& bytes) {
  return TextCost(Sum(bytes[0], bytes[1], bytes[2], bytes[3]));
}
constexpr uint64_t PriceOfComparing(const TextSizes& bytes) {
  return TextCost(bytes[0] < bytes[1] ? bytes[0] : bytes[1]);
}
constexpr uint64_t Free(const TextSizes&) { return 0; }

template <Kind kResult>
Type Returns(Types) {
  return Type::Scalar(kResult);
}
template <uint64_t kMaxBytes>
Type ReturnsString(Types) {
  return Type::String(kMaxBytes);
}
// No longer than the first argument.
inline Type ReturnsSameLength(Types types) { return Type::String(types[0].max_bytes()); }

// A call costs its `price`, then what `function` charges: its `work`, and the text or list that it returns.
struct Overload {
  enum Style : uint8_t { kFunction = 1, kMethod = 2, kEitherStyle = 3 };

  Style style;
  std::string_view name;
  std::array<KindSet, kMaxArguments> parameters;  // A method's receiver is the first.
  // The type of the result, with bounds that follow from those of the arguments.
  Type (*result)(Types);
  // Is given arguments of the right kinds, none of them an error.
  Value (*function)(Arguments, Context&);
  uint64_t (*price)(const TextSizes&) = PriceOfReading;
  // A bound for functions that walk their arguments.
  uint64_t (*work)(Types) = nullptr;
  // For a condition across arguments that their kinds cannot state.
  bool (*makes_sense)(Types) = nullptr;
  bool takes_zone = false;  // As its second argument.

  bool Accepts(Arguments arguments) const {
    for (size_t index = 0; index < arguments.size(); ++index) {
      if (!cel::Accepts(parameters[index], arguments[index])) return false;
    }
    return true;
  }
  bool MayAccept(Types types) const;
};

std::vector<const Overload*> FindOverloads(std::string_view name, Overload::Style style, size_t arguments);
std::vector<std::string_view> FunctionNames();

// `no overload of "+" takes (int, string)`
std::string NoOverloadMessage(std::string_view name, std::span<const std::string> argument_types);
Value NoOverload(std::string_view name, Arguments arguments, Context& context);

// Each table is in the file of the same name under functions/.
std::span<const Overload> Operators();
std::span<const Overload> Conversions();
std::span<const Overload> Strings();
std::span<const Overload> Lists();
std::span<const Overload> Formatting();
std::span<const Overload> Patterns();
std::span<const Overload> Times();
std::span<const Overload> Optionals();
std::span<const Overload> Quantities();

}  // namespace scalegate::cel
