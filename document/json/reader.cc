// The one file that includes RapidJSON. Its event parser feeds a Value, within limits that it lacks itself.
#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "base/text.h"
#include "document/json/json.h"

namespace scalegate {
namespace {

// Turns offsets into positions. Cheap as long as the offsets ascend.
class LineCounter {
 public:
  explicit LineCounter(std::string_view text) : text_(text) {}

  Position At(size_t offset) {
    if (offset < offset_) *this = LineCounter(text_);
    for (; offset_ < std::min(offset, text_.size()); ++offset_) {
      if (text_[offset_] == '\n') {
        position_ = {position_.line + 1, 1};
      } else if (!IsUtf8Continuation(text_[offset_])) {
        ++position_.column;
      }
    }
    return position_;
  }

 private:
  std::string_view text_;
  size_t offset_ = 0;
  Position position_{1, 1};
};

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(const JsonOptions& options, const char* text, LineCounter* lines)
      : options_(options), text_(text), lines_(lines) {
    pending_.reserve(kUsualPending);
    open_.reserve(kUsualDepth);
  }

  bool Null() { return Add(Value()); }
  bool Bool(bool flag) { return Add(Value(flag)); }

  // RapidJSON's own conversion is inexact, and its exact one can crash.
  bool RawNumber(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    Locate(text);
    int64_t whole = 0;
    const auto [end, status] = std::from_chars(text, text + length, whole);
    if (status == std::errc() && end == text + length) return Add(Value(whole));
    double real = 0;
    std::from_chars(text, text + length, real);  // Out of range leaves 0.
    return Add(Value(real));
  }

  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    if (skipped_depth_ > 0) return true;
    Locate(text - 1);
    return Add(Value(std::string_view(text, length)));
  }

  bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    Locate(text - 1);
    key_ = {text, length};
    key_position_ = position_;
    return true;
  }

  bool StartObject() { return Open(); }
  bool StartArray() {
    const bool unwanted = options_.drop_managed_fields && skipped_depth_ == 0 && key_ == "managedFields" &&
                          !open_.empty() && open_.back().key == "metadata";
    if (!unwanted) return Open();
    skipped_depth_ = 1;
    return true;
  }

  bool EndObject(rapidjson::SizeType /*count*/) {
    if (skipped_depth_ > 0) return LeaveSkipped();
    const auto first = pending_.begin() + static_cast<ptrdiff_t>(open_.back().first_child);
    Object members;
    members.reserve(pending_.end() - first);
    for (auto child = first; child != pending_.end(); ++child) {
      members.emplace_back();
      members.back().key = child->key;
      members.back().value = std::move(child->value);
      members.back().position = child->key_position;
    }
    DropRepeatedKeys(members);
    return Close(std::move(members));
  }

  bool EndArray(rapidjson::SizeType /*count*/) {
    if (skipped_depth_ > 0) return LeaveSkipped();
    const auto first = pending_.begin() + static_cast<ptrdiff_t>(open_.back().first_child);
    Array items;
    items.reserve(pending_.end() - first);
    for (auto child = first; child != pending_.end(); ++child) items.push_back(std::move(child->value));
    return Close(std::move(items));
  }

  Value TakeRoot() { return std::move(pending_.front().value); }
  const std::string& refusal() const { return refusal_; }
  ErrorCode refusal_code() const { return refusal_code_; }

 private:
  static constexpr size_t kUsualPending = 48;
  static constexpr size_t kUsualDepth = 16;

  // A finished value whose parent is still open.
  struct Child {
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
    if (lines_ != nullptr) position_ = lines_->At(token - text_);
  }

  bool Open() {
    if (open_.size() + skipped_depth_ >= kMaxNesting) {
      refusal_ = fmt::format("nesting is deeper than the limit of {} levels", kMaxNesting);
      refusal_code_ = ErrorCode::kOverLimit;
      return false;
    }
    if (skipped_depth_ > 0) {
      ++skipped_depth_;
    } else {
      open_.push_back({key_, key_position_, pending_.size()});
      key_ = {};
    }
    return true;
  }

  bool LeaveSkipped() {
    --skipped_depth_;
    return true;
  }

  bool Close(Value container) {
    const Container closed = open_.back();
    open_.pop_back();
    // The parser does not say where a bracket is, so a container stands where its content starts.
    if (closed.first_child < pending_.size()) {
      const Child& first = pending_[closed.first_child];
      position_ = container.is_object() ? first.key_position : container.At(0).position();
    }
    pending_.resize(closed.first_child);
    key_ = closed.key;
    key_position_ = closed.key_position;
    return Add(std::move(container));
  }

  bool Add(Value&& value) {
    if (skipped_depth_ > 0) return true;
    if (++values_ > options_.max_values) {
      refusal_ = fmt::format("there are more values than the limit of {}", options_.max_values);
      refusal_code_ = ErrorCode::kOverLimit;
      return false;
    }
    value.set_position(position_);
    pending_.push_back({key_, key_position_, std::move(value)});
    key_ = {};
    return true;
  }

  const JsonOptions& options_;
  const char* text_;
  LineCounter* lines_;  // Null unless positions are wanted.
  std::vector<Child> pending_;
  std::vector<Container> open_;
  std::string_view key_;
  Position key_position_;
  Position position_;
  size_t skipped_depth_ = 0;
  size_t values_ = 0;
  std::string refusal_;
  ErrorCode refusal_code_ = ErrorCode::kInvalid;
};

}  // namespace

Result<Value> ParseJson(std::string text, const JsonOptions& options) {
  const std::string original = options.positions ? text : std::string();
  LineCounter lines(original);
  const auto error = [&](std::string_view cause, size_t offset, ErrorCode code = ErrorCode::kInvalid) {
    if (options.positions) return Error{std::string(cause), lines.At(offset), code};
    return Error{fmt::format("{} at byte {}", cause, offset), {}, code};
  };
  if (const size_t offset = FindInvalidUtf8(text); offset != std::string_view::npos) {
    return error("invalid UTF-8", offset);
  }
  // RapidJSON would take it for the end, and miss what follows.
  if (const size_t offset = text.find('\0'); offset != std::string::npos) return error("a NUL byte", offset);

  TreeBuilder builder(options, text.data(), options.positions ? &lines : nullptr);
  rapidjson::InsituStringStream stream(text.data());
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (!result.IsError()) return builder.TakeRoot();
  if (!builder.refusal().empty()) return error(builder.refusal(), result.Offset(), builder.refusal_code());
  std::string cause = rapidjson::GetParseError_En(result.Code());
  cause.pop_back();  // Its messages are sentences.
  return error(Lower(cause.substr(0, 1)) + cause.substr(1), result.Offset());
}

}  // namespace scalegate
