#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// The pieces that messages are made of.
namespace scalegate {

// Escapes control characters and replaces bad UTF-8: the API server drops a warning that has either, and a
// terminal would obey them. Cuts the text at `max_characters`, marking the cut.
std::string Printable(std::string_view text, size_t max_characters = SIZE_MAX);

// A user's text as it appears in a message: printable, short and in double quotes.
[[gnu::cold]] std::string Quote(std::string_view text);

// `a, b and c`, with the given conjunction.
std::string JoinList(std::span<const std::string> phrases, std::string_view conjunction);

// `"a", "b" or "c"`, with the given conjunction. A long list ends in "N more".
std::string QuoteList(std::span<const std::string_view> texts, std::string_view conjunction = "or");

// "1 problem", "2 problems".
std::string Count(int64_t count, std::string_view noun);

// The candidate that `word` most likely stands for. Nothing if that one is `taken`, as a key that is already
// set is.
std::optional<std::string_view> NearestMatch(std::string_view word,
                                             std::span<const std::string_view> candidates,
                                             std::span<const std::string_view> taken = {});

// The same, but only if it is sure enough for an edit: a misspelling of one candidate and of no other, with
// the same digits.
std::optional<std::string_view> SoleNearMiss(std::string_view word,
                                             std::span<const std::string_view> candidates,
                                             std::span<const std::string_view> taken = {});

// A fix for a value outside `choices`: `did you mean "a"?` for a near miss, and otherwise `use "a" or "b"`.
std::string SuggestChoice(std::string_view word, std::span<const std::string_view> choices);

}  // namespace scalegate
