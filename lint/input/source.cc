#include "lint/input/source.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>

#include <fmt/core.h>

#include "base/text.h"
#include "lint/input/encoding.h"

namespace scalegate::lint {
namespace {

Error Unreadable() { return {fmt::format("cannot be read: {}", std::strerror(errno))}; }

Result<std::string> ReadBytes(std::istream& stream) {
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
  return bytes;
}

Result<std::string> Decode(Result<std::string> bytes, uint32_t* bad_line) {
  Result<std::string> decoded = bytes ? ToUtf8(std::move(*bytes)) : bytes.error();
  if (!decoded) return decoded;
  std::string text = NormalizeLineEnds(*std::move(decoded));
  const size_t bad = FindInvalidUtf8(text);
  if (bad == std::string::npos) return text;
  if (bad_line != nullptr) *bad_line = std::ranges::count(text.substr(0, bad), '\n') + 1;
  return ToValidUtf8(text);
}

}  // namespace

Result<std::string> ReadBytesOfFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return file ? ReadBytes(file) : Unreadable();
}

Result<std::string> ReadText(std::istream& stream, uint32_t* bad_line) {
  return Decode(ReadBytes(stream), bad_line);
}

Result<std::string> ReadTextFile(const std::string& path, uint32_t* bad_line) {
  return Decode(ReadBytesOfFile(path), bad_line);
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

}  // namespace scalegate::lint
