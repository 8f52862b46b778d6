#pragma once

#include <string>
#include <string_view>

namespace scalegate::report {

// For an element's text or an attribute's value. Control characters are spelt out, since XML has none.
std::string EscapeXml(std::string_view text);

}  // namespace scalegate::report
