#include <algorithm>
#include <optional>
#include <string>

#include "base/text.h"
#include "cel/library.h"

// Positions count characters, not bytes.
namespace scalegate::cel {
namespace {

using enum Overload::Style;

constexpr size_t kNowhere = std::string_view::npos;

Value BadIndex() { return Value::Error("the index is outside the string"); }

std::string_view FirstCharacter(std::string_view text) {
  std::string_view rest = text;
  if (!rest.empty()) TakeCodePoint(rest);
  return text.substr(0, text.size() - rest.size());
}

// The end of the text is a position too.
std::optional<size_t> OffsetOf(std::string_view text, const Value& position) {
  std::string_view rest = text;
  int64_t remaining = position.as_int();
  for (; remaining > 0 && !rest.empty(); --remaining) TakeCodePoint(rest);
  return remaining == 0 ? std::optional(text.size() - rest.size()) : std::nullopt;
}

// A last argument that limits a count: negative or left out for no limit.
uint64_t LimitAt(Arguments a, size_t index) {
  return index < a.size() && a[index].as_int() >= 0 ? a[index].as_uint() : kUnbounded;
}

// Calls `found` with the offsets of up to `limit` occurrences that do not overlap. An empty needle occurs
// before each character and at the end.
template <typename Found>
void ForEachOccurrence(std::string_view text, std::string_view needle, uint64_t limit, Found found) {
  for (size_t offset = 0; limit > 0 && (offset = text.find(needle, offset)) != kNowhere; --limit) {
    found(offset);
    offset +=
        needle.empty() ? std::max<size_t>(FirstCharacter(text.substr(offset)).size(), 1) : needle.size();
  }
}

Value CharAt(Arguments a, Context&) {
  const std::optional<size_t> offset = OffsetOf(a[0].text(), a[1]);
  return offset ? Value::String(FirstCharacter(a[0].text().substr(*offset))) : BadIndex();
}

template <bool kLast>
Value IndexOf(Arguments a, Context&) {
  const std::string_view text = a[0].text();
  const std::optional<size_t> start = a.size() > 2 ? OffsetOf(text, a[2]) : kLast ? text.size() : 0;
  if (!start) return BadIndex();
  const size_t offset = kLast ? text.rfind(a[1].text(), *start) : text.find(a[1].text(), *start);
  return Value::Int(offset == kNowhere ? -1 : static_cast<int64_t>(CountCharacters(text.substr(0, offset))));
}

Value Substring(Arguments a, Context&) {
  const std::string_view text = a[0].text();
  const std::optional<size_t> start = OffsetOf(text, a[1]);
  const std::optional<size_t> end = a.size() > 2 ? OffsetOf(text, a[2]) : text.size();
  if (!start || !end) return BadIndex();
  if (*end < *start) return Value::Error("the substring ends before it starts");
  return Value::String(text.substr(*start, *end - *start));
}

// Switches the case of the 26 letters that begin at kFirst.
template <char kFirst>
Value SwitchCase(Arguments a, Context& context) {
  if (!context.Charge(TextCost(a[0].size()))) return OverBudget();
  char* room = context.arena().Allocate<char>(a[0].size()).data();
  std::ranges::transform(a[0].text(), room, [](char c) {
    return c >= kFirst && c < kFirst + 26 ? static_cast<char>(c ^ 0x20) : c;
  });
  return Value::String({room, a[0].size()});
}

Value Reverse(Arguments a, Context& context) {
  if (!context.Charge(TextCost(a[0].size()))) return OverBudget();
  char* room = context.arena().Allocate<char>(a[0].size()).data();
  for (std::string_view rest = a[0].text(); !rest.empty();) {
    const std::string_view character = FirstCharacter(rest);
    rest.remove_prefix(character.size());
    std::ranges::copy(character, room + rest.size());
  }
  return Value::String({room, a[0].size()});
}

Value Replace(Arguments a, Context& context) {
  const std::string_view text = a[0].text();
  uint64_t size = text.size();
  ForEachOccurrence(text, a[1].text(), LimitAt(a, 3),
                    [&](size_t) { size = size - a[1].size() + a[2].size(); });
  if (!context.HasRoomFor(size)) return OverBudget();
  std::string result;
  size_t done = 0;
  ForEachOccurrence(text, a[1].text(), LimitAt(a, 3), [&](size_t offset) {
    result.append(text.substr(done, offset - done)).append(a[2].text());
    done = offset + a[1].size();
  });
  return context.NewString(result.append(text.substr(done)));
}

Type Replaced(Types t) {
  return Type::String(Sum(t[0].max_bytes(), Product(Sum(t[0].max_bytes(), 1), t[2].max_bytes())));
}

// As Go's strings.SplitN: an empty separator falls only between characters.
Value SplitText(Arguments a, Context& context) {
  const std::string_view text = a[0].text();
  const std::string_view separator = a[1].text();
  const uint64_t skipped = separator.empty() ? FirstCharacter(text).size() : 0;
  const uint64_t limit =
      separator.empty() ? std::min<uint64_t>(LimitAt(a, 2), CountCharacters(text)) : LimitAt(a, 2);
  if (limit == 0) return Value::List({});

  size_t count = 1;
  ForEachOccurrence(text.substr(skipped), separator, limit - 1, [&](size_t) { ++count; });
  if (!context.Charge(count)) return OverBudget();
  const std::span<Value> pieces = context.arena().Allocate<Value>(count);
  size_t done = 0;
  auto piece = pieces.begin();
  ForEachOccurrence(text.substr(skipped), separator, limit - 1, [&](size_t offset) {
    *piece++ = Value::String(text.substr(done, skipped + offset - done));
    done = skipped + offset + separator.size();
  });
  *piece = Value::String(text.substr(done));
  return Value::List(pieces);
}

Type Pieces(Types t) { return Type::List(Type::String(t[0].max_bytes()), Sum(t[0].max_bytes(), 1)); }

Value JoinStrings(Arguments a, Context& context) {
  if (!context.Charge(a[0].size())) return OverBudget();
  const std::string_view separator = a.size() > 1 ? a[1].text() : "";
  std::string result;
  for (size_t index = 0; index < a[0].size(); ++index) {
    const Value piece = a[0].At(index);
    if (!piece.is(Kind::kString)) return Value::Error("join() takes a list of strings");
    if (index > 0) result += separator;
    if (!context.HasRoomFor(result.size() + piece.size())) return OverBudget();
    result += piece.text();
  }
  return context.NewString(result);
}

Type Joined(Types t) {
  return Type::String(
      Product(t[0].max_items(), Sum(t[0].element().max_bytes(), t.size() > 1 ? t[1].max_bytes() : 0)));
}

Value QuoteText(Arguments a, Context& context) {
  constexpr std::string_view kSpecial = "\a\b\f\n\r\t\v\\\"";
  std::string result = "\"";
  for (const char c : a[0].text()) {
    const size_t special = kSpecial.find(c);
    if (special != kNowhere) result += '\\';
    result += special == kNowhere ? c : "abfnrtv\\\""[special];
  }
  return context.NewString(result + '"');
}

constexpr uint64_t PriceOfSearching(const TextSizes& bytes) {
  return Sum(PriceOfReading(bytes), SearchCost(bytes[0], bytes[1]));
}

constexpr Overload kOverloads[] = {
    {kEitherStyle,
     "size",
     {kString},
     Returns<Kind::kInt>,
     [](Arguments a, Context&) { return Value::Int(static_cast<int64_t>(CountCharacters(a[0].text()))); }},
    {kMethod,
     "contains",
     {kString, kString},
     Returns<Kind::kBool>,
     [](Arguments a, Context&) { return Value::Bool(a[0].text().find(a[1].text()) != kNowhere); },
     PriceOfSearching},
    {kMethod,
     "startsWith",
     {kString, kString},
     Returns<Kind::kBool>,
     [](Arguments a, Context&) { return Value::Bool(a[0].text().starts_with(a[1].text())); },
     PriceOfComparing},
    {kMethod,
     "endsWith",
     {kString, kString},
     Returns<Kind::kBool>,
     [](Arguments a, Context&) { return Value::Bool(a[0].text().ends_with(a[1].text())); },
     PriceOfComparing},
    {kMethod, "charAt", {kString, kInt}, ReturnsString<4>, CharAt},
    {kMethod,
     "indexOf",
     {kString, kString, kInt | kOmittable},
     Returns<Kind::kInt>,
     IndexOf<false>,
     PriceOfSearching},
    {kMethod,
     "lastIndexOf",
     {kString, kString, kInt | kOmittable},
     Returns<Kind::kInt>,
     IndexOf<true>,
     PriceOfSearching},
    {kMethod, "substring", {kString, kInt, kInt | kOmittable}, ReturnsSameLength, Substring},
    {kMethod,
     "trim",
     {kString},
     ReturnsSameLength,
     [](Arguments a, Context&) { return Value::String(Trim(a[0].text())); }},
    {kMethod, "lowerAscii", {kString}, ReturnsSameLength, SwitchCase<'A'>},
    {kMethod, "upperAscii", {kString}, ReturnsSameLength, SwitchCase<'a'>},
    {kMethod, "reverse", {kString}, ReturnsSameLength, Reverse},
    {kMethod, "replace", {kString, kString, kString, kInt | kOmittable}, Replaced, Replace, PriceOfSearching},
    {kMethod, "split", {kString, kString, kInt | kOmittable}, Pieces, SplitText, PriceOfSearching},
    {kMethod,
     "join",
     {kList, kString | kOmittable},
     Joined,
     JoinStrings,
     Free,
     [](Types t) { return t[0].max_items(); },
     [](Types t) { return MayAccept(kString, t[0].element()); }},
    {kFunction,
     "strings.quote",
     {kString},
     [](Types t) { return Type::String(Sum(Product(2, t[0].max_bytes()), 2)); },
     QuoteText},
};

}  // namespace

std::span<const Overload> Strings() { return kOverloads; }

}  // namespace scalegate::cel
