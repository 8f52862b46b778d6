#include "cli/input/source.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include "base/text.h"
#include "base/wording.h"

namespace scalegate::cli {
namespace {

Error Unreadable() { return {fmt::format("cannot be read: {}", std::strerror(errno))}; }

Result<std::string> DecodeUtf16(std::string_view bytes, boost::endian::order order) {
  const Error broken{"this UTF-16 text is cut short or damaged; save the file as UTF-8"};
  if (bytes.size() % 2 != 0) return broken;
  std::u16string units(bytes.size() / 2, 0);
  std::memcpy(units.data(), bytes.data(), bytes.size());
  for (char16_t& unit : units)
    unit = boost::endian::conditional_reverse(unit, order, boost::endian::order::native);
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    return broken;
  }
}

Result<std::string> Decode(std::string bytes) {
  if (bytes.starts_with("\xFF\xFE"))
    return DecodeUtf16(std::string_view(bytes).substr(2), boost::endian::order::little);
  if (bytes.starts_with("\xFE\xFF"))
    return DecodeUtf16(std::string_view(bytes).substr(2), boost::endian::order::big);
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return Error{"this looks like UTF-16 without a byte order mark; save the file as UTF-8"};
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  // kubectl replaces bad bytes too, so a comment in Latin-1 harms nothing.
  return FindInvalidUtf8(bytes) == std::string_view::npos ? std::move(bytes) : ToValidUtf8(bytes);
}

void NormalizeLineEnds(std::string& text) {
  size_t kept = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text[index] == '\r' && text[index + 1] == '\n') continue;
    text[kept++] = text[index] == '\r' ? '\n' : text[index];
  }
  text.resize(kept);
}

}  // namespace

Result<std::string> ReadText(std::istream& stream) {
  std::string bytes;
  char block[1 << 16];
  while (stream.read(block, sizeof block) || stream.gcount() > 0) {
    const auto count = static_cast<size_t>(stream.gcount());
    if (bytes.size() + count > kMaxInputBytes) {
      return Error{fmt::format("larger than the limit of {} MiB", kMaxInputBytes >> 20)};
    }
    bytes.append(block, count);
  }
  // std::cin takes a failed read for the end of its input.
  if (stream.bad() || (&stream == &std::cin && std::ferror(stdin) != 0)) return Unreadable();
  Result<std::string> text = Decode(std::move(bytes));
  if (text) NormalizeLineEnds(*text);
  return text;
}

Result<std::string> ReadTextFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return Unreadable();
  return ReadText(file);
}

std::string FormatPlace(std::string_view file, Position position) {
  if (position.line == 0) return Printable(file);
  return fmt::format("{}:{}:{}", Printable(file), position.line, position.column);
}

Source::Source(std::string name, std::string text)
    : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
  for (size_t end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
    line_starts_.push_back(static_cast<uint32_t>(end + 1));
  }
}

std::string_view Source::Line(uint32_t line) const {
  if (line == 0 || line > line_starts_.size()) return {};
  const size_t end = line < line_starts_.size() ? line_starts_[line] - 1 : text_.size();
  return std::string_view(text_).substr(line_starts_[line - 1], end - line_starts_[line - 1]);
}

std::string_view Source::From(Position position) const {
  std::string_view rest = Line(position.line);
  for (uint32_t column = 1; column < position.column && !rest.empty(); ++column) TakeCodePoint(rest);
  return rest;
}

}  // namespace scalegate::cli
