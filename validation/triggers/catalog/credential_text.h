#pragma once

#include <string_view>

// Credentials inside values that are not credentials themselves.
namespace scalegate::triggers {

// As in `amqp://user:password@host`.
bool UrlHasPassword(std::string_view text);
// As in a connection string or a list of headers.
bool PairsHavePassword(std::string_view text);
// Whether a message should not repeat the text. It errs towards yes, since messages are about malformed
// values.
bool MayHoldCredential(std::string_view text);

}  // namespace scalegate::triggers
