#pragma once

#include <string>
#include <string_view>

// Recognises credentials in text, for the rules that warn of them and for output that must not show them.
namespace scalegate {

// As in `amqp://user:password@host`.
bool UrlHasPassword(std::string_view text);

// As in `Server=db;Password=x`.
bool PairsHavePassword(std::string_view text);

// The next two err towards yes, since they only decide what is left out of a message.
bool MayHoldCredential(std::string_view text);
// For a key such as `password`, `api_key` or `clientSecret`.
bool MayNameCredential(std::string_view key);

// The text up to and with the key of a credential that has strayed into it, as a line does that has lost its
// colon or is indented too far: `5 password` of `5 password x`. All of it if there is none.
std::string_view UpToStrayCredential(std::string_view text);

// A line that has lost its colon is still a key if its value holds one: `password` of `password x: y`. All of
// the key if it is one word. `parent` is the key above it.
std::string_view UpToStrayValue(std::string_view key, std::string_view parent = {});

// The key as output may show it, with ` ...` in place of a stray value.
std::string ShownKey(std::string_view key, std::string_view parent = {});

}  // namespace scalegate
