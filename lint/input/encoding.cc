#include "lint/input/encoding.h"

#include <cstring>

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>

namespace scalegate::lint {
namespace {

namespace conv = boost::locale::conv;
using boost::endian::order;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";
constexpr std::string_view kLittleEndianMark = "\xFF\xFE";

// Between this machine's byte order and that of `bytes`, either way.
void Reorder(std::u16string& units, std::string_view bytes) {
  const order theirs = bytes.starts_with(kBigEndianMark) ? order::big : order::little;
  for (char16_t& unit : units) unit = boost::endian::conditional_reverse(unit, theirs, order::native);
}

}  // namespace

bool IsUtf16(std::string_view bytes) {
  return bytes.starts_with(kBigEndianMark) || bytes.starts_with(kLittleEndianMark);
}

Result<std::string> ToUtf8(std::string bytes) {
  if (!IsUtf16(bytes)) {
    if (bytes.starts_with(kUtf8Mark)) bytes.erase(0, kUtf8Mark.size());
    return bytes;
  }
  const Error broken{"this UTF-16 text is cut short or damaged; save the file as UTF-8"};
  if (bytes.size() % 2 != 0) return broken;
  std::u16string units(bytes.size() / 2 - 1, 0);
  std::memcpy(units.data(), &bytes[2], 2 * units.size());
  Reorder(units, bytes);
  try {
    return conv::utf_to_utf<char>(units, conv::stop);
  } catch (const conv::conversion_error&) {
    return broken;
  }
}

std::string FromUtf8(std::string_view text, std::string_view like) {
  if (!IsUtf16(like)) return std::string(like.starts_with(kUtf8Mark) ? kUtf8Mark : "").append(text);
  std::u16string units = conv::utf_to_utf<char16_t>(std::string(kUtf8Mark).append(text));
  Reorder(units, like);
  return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
}

std::string NormalizeLineEnds(std::string text) {
  size_t kept = std::min(text.size(), text.find('\r'));
  for (size_t index = kept; index < text.size(); ++index) {
    if (text[index] == '\r' && text[index + 1] == '\n') continue;
    text[kept++] = text[index] == '\r' ? '\n' : text[index];
  }
  text.resize(kept);
  return text;
}

}  // namespace scalegate::lint
