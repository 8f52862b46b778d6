// RapidJSON's event parser feeds a Value, within limits that it lacks itself.
#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include "base/text.h"
#include "document/json/bracket_scanner.h"
#include "document/json/json.h"
#include "document/json/text_stream.h"
#include "document/repeated_keys.h"
#include "document/text_cursor.h"

namespace scalegate {
namespace {

using json::TextStream;

// Holds the members or the items of many containers, each container's side by side. Nothing in it ever moves.
template <typename T>
class Arena {
 public:
  template <typename Source>
  Value::Elements<T> Add(std::span<const Source> elements) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < elements.size()) {
      blocks_.emplace_back().reserve(std::max(elements.size(), kBlockBytes / sizeof(T)));
    }
    std::vector<T>& block = blocks_.back();
    for (const Source& element : elements) block.emplace_back(element);
    return {block.data() + block.size() - elements.size(), elements.size()};
  }

 private:
  static constexpr size_t kBlockBytes = 8 << 10;

  std::vector<std::vector<T>> blocks_;
};

struct Storage {
  std::string text;
  Arena<Member> members;
  Arena<Value> items;
  Value root;
};

class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  // `original` is a copy of the text if positions are wanted.
  TreeBuilder(const JsonOptions& options, std::string_view original, TextStream& stream, Storage& storage)
      : options_(options),
        stream_(stream),
        storage_(storage),
        text_(storage.text),
        cursor_(original, options.start) {
    pending_.reserve(kUsualPending);
    open_.reserve(kUsualDepth);
  }

  bool Null() { return Add(std::monostate()); }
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
    DropRepeatedKeys(pending_, open_.back().first_child);
    if (!Children().empty()) position_ = Children().front().key_position;
    return Close(storage_.members.Add(Children()));
  }

  bool EndArray(rapidjson::SizeType /*count*/) {
    if (std::exchange(skipping_, false)) return true;
    if (!Children().empty()) position_ = Children().front().position;
    return Close(storage_.items.Add(Children()));
  }

  Value Root() const { return pending_.front(); }
  // The limit that stopped the parser, if one did.
  const std::string& refusal() const { return refusal_; }

 private:
  static constexpr size_t kUsualPending = 48;
  static constexpr size_t kUsualDepth = 16;

  // A finished value whose parent is still open. The conversions build it straight into its arena.
  struct Child {
    operator Value() const { return {content, position}; }
    operator Member() const { return {std::string(key), {content, position}, key_position}; }

    std::string_view key;
    Position key_position;
    Value::Borrowed content;
    Position position;
  };
  struct Container {
    std::string_view key;
    Position key_position;
    size_t first_child;
  };

  std::span<const Child> Children() const { return std::span(pending_).subspan(open_.back().first_child); }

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
  bool Close(Value::Borrowed container) {
    const Container closed = open_.back();
    open_.pop_back();
    pending_.resize(closed.first_child);
    key_ = closed.key;
    key_position_ = closed.key_position;
    return Add(container);
  }

  template <typename Content>
  bool Add(Content content) {
    if (++values_ > options_.max_values)
      return Refuse("there are more values than the limit of {}", options_.max_values);
    Child& child = pending_.emplace_back();
    child.key = std::exchange(key_, {});
    child.key_position = key_position_;
    child.content = content;
    child.position = position_;
    return true;
  }

  const JsonOptions& options_;
  TextStream& stream_;
  Storage& storage_;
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

Result<JsonDocument> JsonDocument::Parse(std::string text, const JsonOptions& options) {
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

  const auto storage = std::make_shared<Storage>();
  storage->text = std::move(text);
  TextStream stream(storage->text);
  TreeBuilder builder(options, original, stream, *storage);
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
  if (!result.IsError()) {
    storage->root = builder.Root();
    return JsonDocument({storage, &storage->root});
  }
  if (!builder.refusal().empty()) return error(builder.refusal(), result.Offset(), ErrorCode::kOverLimit);
  std::string cause = rapidjson::GetParseError_En(result.Code());
  cause.pop_back();  // Its messages are sentences.
  return error(Lower(cause.substr(0, 1)) + cause.substr(1), result.Offset());
}

Result<Value> ParseJson(std::string text, const JsonOptions& options) {
  const Result<JsonDocument> document = JsonDocument::Parse(std::move(text), options);
  if (!document) return document.error();
  return document->root();
}

}  // namespace scalegate
