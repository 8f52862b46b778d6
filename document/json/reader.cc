// RapidJSON's event parser feeds a Value, within limits that it lacks itself.
#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "base/text.h"
#include "document/json/bracket_scanner.h"
#include "document/json/json.h"
#include "document/text_cursor.h"

namespace scalegate {
namespace {

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  // `original` is a copy of the text if positions are wanted.
  TreeBuilder(const JsonOptions& options, std::string_view original, rapidjson::InsituStringStream& stream,
              size_t size)
      : options_(options), stream_(stream), text_(stream.src_, size), cursor_(original, options.start) {
    pending_.reserve(kUsualPending);
    open_.reserve(kUsualDepth);
  }

  bool Null() { return Add(); }
  bool Bool(bool flag) { return Add(flag); }

  // RapidJSON's own conversion is inexact, and its exact one can crash.
  bool RawNumber(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    Locate(text);
    int64_t whole = 0;
    const auto [end, status] = std::from_chars(text, text + length, whole);
    if (status == std::errc() && end == text + length) return Add(whole);
    double real = 0;
    std::from_chars(text, text + length, real);  // Out of range leaves 0.
    return Add(real);
  }

  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    Locate(text - 1);
    return Add(std::string_view(text, length));
  }

  bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    Locate(text - 1);
    key_ = {text, length};
    key_position_ = position_;
    return true;
  }

  bool StartObject() { return options_.drop_status && IsAtStatus() ? Skip() : Open(); }
  bool StartArray() { return options_.drop_managed_fields && IsAtManagedFields() ? Skip() : Open(); }

  bool EndObject(rapidjson::SizeType /*count*/) {
    if (std::exchange(skipping_, false)) return true;
    const auto first = pending_.begin() + static_cast<ptrdiff_t>(open_.back().first_child);
    Object members(std::make_move_iterator(first), std::make_move_iterator(pending_.end()));
    DropRepeatedKeys(members);
    if (!members.empty()) position_ = first->key_position;
    return Close(std::move(members));
  }

  bool EndArray(rapidjson::SizeType /*count*/) {
    if (std::exchange(skipping_, false)) return true;
    const auto first = pending_.begin() + static_cast<ptrdiff_t>(open_.back().first_child);
    Array items;
    items.reserve(pending_.end() - first);
    for (auto child = first; child != pending_.end(); ++child) items.push_back(std::move(child->value));
    if (!items.empty()) position_ = items.front().position();
    return Close(std::move(items));
  }

  Value TakeRoot() { return std::move(pending_.front().value); }
  // The limit that stopped the parser, if one did.
  const std::string& refusal() const { return refusal_; }

 private:
  static constexpr size_t kUsualPending = 48;
  static constexpr size_t kUsualDepth = 16;

  // A finished value whose parent is still open. Moving values is much of the cost of parsing, so it is built
  // in place, and so is its member.
  struct Child {
    template <typename... Content>
    Child(std::string_view key, Position key_position, Content&&... content)
        : key(key), key_position(key_position), value(std::forward<Content>(content)...) {}
    operator Member() && { return {std::string(key), std::move(value), key_position}; }

    std::string_view key;
    Position key_position;
    Value value;
  };
  struct Container {
    std::string_view key;
    Position key_position;
    size_t first_child;
  };

  void Locate(const char* token) {
    if (options_.positions) position_ = cursor_.MoveToByte(token - text_.data());
  }

  bool IsAtManagedFields() const { return key_ == "managedFields" && open_.back().key == "metadata"; }

  bool IsAtStatus() const {
    if (key_ != "status") return false;
    return open_.size() == 1 || (open_.size() == 3 && open_[1].key == "request" &&
                                 (open_[2].key == "object" || open_[2].key == "oldObject"));
  }

  // The parser has taken an opening bracket, and will next see the one that closes it.
  bool Skip() {
    stream_.src_ += std::max<size_t>(json::CollectionLength(text_.substr(stream_.Tell() - 1)), 2) - 2;
    key_ = {};
    return skipping_ = true;
  }

  bool Refuse(std::string_view what, size_t limit) {
    refusal_ = fmt::format(fmt::runtime(what), limit);
    return false;
  }

  bool Open() {
    if (open_.size() >= kMaxNesting)
      return Refuse("nesting is deeper than the limit of {} levels", kMaxNesting);
    open_.push_back({std::exchange(key_, {}), key_position_, pending_.size()});
    return true;
  }

  // The parser does not say where a bracket is, so a container stands where its content starts.
  template <typename Content>
  bool Close(Content container) {
    const Container closed = open_.back();
    open_.pop_back();
    while (pending_.size() > closed.first_child) pending_.pop_back();
    key_ = closed.key;
    key_position_ = closed.key_position;
    return Add(std::move(container));
  }

  template <typename... Content>
  bool Add(Content&&... content) {
    if (++values_ > options_.max_values)
      return Refuse("there are more values than the limit of {}", options_.max_values);
    pending_.emplace_back(std::exchange(key_, {}), key_position_, std::forward<Content>(content)...)
        .value.set_position(position_);
    return true;
  }

  const JsonOptions& options_;
  rapidjson::InsituStringStream& stream_;
  std::string_view text_;
  TextCursor cursor_;
  std::vector<Child> pending_;
  std::vector<Container> open_;
  std::string_view key_;
  Position key_position_;
  Position position_;
  bool skipping_ = false;
  size_t values_ = 0;
  std::string refusal_;
};

}  // namespace

Result<Value> ParseJson(std::string text, const JsonOptions& options) {
  const std::string original = options.positions ? text : std::string();
  const auto error = [&](std::string_view cause, size_t offset, ErrorCode code = ErrorCode::kInvalid) {
    if (options.positions)
      return Error{std::string(cause), TextCursor(original, options.start).MoveToByte(offset), code};
    return Error{fmt::format("{} at byte {}", cause, offset), {}, code};
  };
  if (const size_t offset = FindInvalidUtf8(text); offset != std::string_view::npos) {
    return error("invalid UTF-8", offset);
  }
  // RapidJSON would take it for the end, and miss what follows.
  if (const size_t offset = text.find('\0'); offset != std::string::npos) return error("a NUL byte", offset);

  rapidjson::InsituStringStream stream(text.data());
  TreeBuilder builder(options, original, stream, text.size());
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (!result.IsError()) return builder.TakeRoot();
  if (!builder.refusal().empty()) return error(builder.refusal(), result.Offset(), ErrorCode::kOverLimit);
  std::string cause = rapidjson::GetParseError_En(result.Code());
  cause.pop_back();  // Its messages are sentences.
  return error(Lower(cause.substr(0, 1)) + cause.substr(1), result.Offset());
}

}  // namespace scalegate
