// The one file that includes yaml-cpp. It takes events rather than nodes: nodes lose quoting, may form
// cycles, and never stop coming after a stray comma.
#include "document/yaml/parser.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "base/base64.h"
#include "base/text.h"
#include "document/yaml/builder.h"
#include "document/yaml/scalar.h"

namespace scalegate {
namespace {

constexpr std::string_view kPlainTag = "?";
constexpr std::string_view kCoreTags = "tag:yaml.org,2002:";

// yaml-cpp writes the escapes \N and \_ as Latin-1.
std::string MendEscapes(std::string_view text) {
  std::string mended;
  for (size_t bad = FindInvalidUtf8(text); bad != std::string_view::npos; bad = FindInvalidUtf8(text)) {
    mended += text.substr(0, bad);
    AppendUtf8(mended, static_cast<uint8_t>(text[bad]));
    text.remove_prefix(bad + 1);
  }
  return mended += text;
}

Value ResolveTagged(std::string_view type, const std::string& text, Position position) {
  if (type == "binary") {
    std::optional<std::string> bytes = DecodeBase64(text);
    if (!bytes) throw Error{"this !!binary value is not base64", position};
    return std::move(*bytes);
  }
  if (type != "int" && type != "float" && type != "bool" && type != "null") return MendEscapes(text);
  const Value value = ResolvePlainScalar(text).value_or(Value(text));
  if ((type == "int" && value.integer()) || (type == "float" && value.number()) ||
      (type == "bool" && value.boolean()) || (type == "null" && value.is_null())) {
    return value;
  }
  throw Error{"this value is not a !!" + std::string(type), position};
}

Value Resolve(std::string_view tag, const std::string& text, Position position) {
  if (tag.starts_with(kCoreTags)) return ResolveTagged(tag.substr(kCoreTags.size()), text, position);
  if (tag != kPlainTag) return MendEscapes(text);
  std::optional<Value> value = ResolvePlainScalar(text);
  return value ? std::move(*value) : Value(text);
}

class Events : public YAML::EventHandler {
 public:
  Events(const YamlDocument& document, size_t& copy_budget) : document_(document), builder_(copy_budget) {}

  Value Finish() && { return std::move(builder_).Finish(); }

  // yaml-cpp's complaint in plain words, at the place where the fault most likely is.
  Error Explain(const YAML::Exception& exception) {
    const std::string& cause = exception.msg;
    if (cause == YAML::ErrorMsg::DOC_IN_SCALAR || cause == YAML::ErrorMsg::EOF_IN_SCALAR) {
      return {"a quote is never closed", At(UnclosedQuote(exception.mark))};
    }
    const bool in_list = cause == YAML::ErrorMsg::END_OF_SEQ_FLOW;
    if ((in_list || cause == YAML::ErrorMsg::END_OF_MAP_FLOW) && !open_.empty()) {
      return {
          in_list ? "this list lacks a comma or its closing ]" : "this map lacks a comma or its closing }",
          At(open_.back().mark)};
    }
    const Position position = At(exception.mark);
    const std::string_view line = Trim(LineAt(exception.mark));
    if (LineAt(exception.mark).starts_with('\t') || cause == YAML::ErrorMsg::TAB_IN_INDENTATION) {
      return {"a tab cannot indent YAML; use spaces", position};
    }
    if (line.starts_with("{{")) return {"this is a template, not YAML; render it first", position};
    if (line.starts_with("```")) return {"this is a Markdown fence, not YAML; remove it", position};
    if (cause == YAML::ErrorMsg::UNKNOWN_ANCHOR) {
      return {"no anchor has this name; put a value that starts with * in quotes", position};
    }
    if (cause == YAML::ErrorMsg::MAP_VALUE) {
      return {
          "a colon cannot stand here; check the indentation and the colon of the line above, or put the "
          "value in quotes",
          position};
    }
    if (cause == YAML::ErrorMsg::END_OF_MAP || cause == YAML::ErrorMsg::END_OF_SEQ) {
      return {"this does not belong to the map or list above; check the indentation and stray characters",
              position};
    }
    if (cause == YAML::ErrorMsg::UNKNOWN_TOKEN) {
      return {"a value cannot start with this character; put it in quotes", position};
    }
    return {cause, position};
  }

 private:
  struct Collection {
    YAML::Mark mark;
    bool is_flow;
  };

  // kubectl would drop a second document in silence. A stray comma also arrives as one.
  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true)) {
      throw Error{"the document has ended before this; check the indentation and stray characters", At(mark)};
    }
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    // yaml-cpp makes a null of two slips that kubectl refuses.
    const bool in_flow = !open_.empty() && open_.back().is_flow;
    if (builder_.ExpectsValue() && !in_flow && mark.pos == last_scalar_.pos) {
      throw Error{"this key lacks a colon and a space after it", At(mark)};
    }
    if (!builder_.ExpectsValue() && in_flow && CharacterAt(mark) == ',') {
      throw Error{"a stray comma", At(mark)};
    }
    builder_.AddScalar(Value(), At(mark), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    builder_.AddAlias(anchor, At(mark));
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    last_scalar_ = mark;
    if (text == "<<" && tag == kPlainTag && anchor == YAML::NullAnchor) return builder_.AddMergeKey(At(mark));
    Value value = Resolve(tag, text, At(mark));
    if (!std::isfinite(value.number().value_or(0))) {
      throw Error{text + " is not a number that JSON can hold; put it in quotes", At(mark)};
    }
    builder_.AddScalar(std::move(value), At(mark), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    Open(Array(), {mark, style == YAML::EmitterStyle::Flow}, anchor);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    Open(Object(), {mark, style == YAML::EmitterStyle::Flow}, anchor);
  }
  void OnMapEnd() override { Close(); }

  void Open(Value empty, const Collection& collection, YAML::anchor_t anchor) {
    builder_.Open(std::move(empty), At(collection.mark), anchor);
    open_.push_back(collection);
  }
  void Close() {
    builder_.Close();
    open_.pop_back();
  }

  // yaml-cpp counts columns in bytes. Going on from the last mark keeps a long line linear.
  Position At(const YAML::Mark& mark) {
    if (mark.is_null()) return {document_.first_line, 1};
    const std::string_view text = document_.text;
    const size_t offset = std::min(text.size(), static_cast<size_t>(mark.pos));
    const uint32_t line = document_.first_line + static_cast<uint32_t>(mark.line);
    if (line != counted_.line || offset < counted_offset_) {
      counted_ = {line, 1};
      counted_offset_ = offset - std::min(offset, static_cast<size_t>(mark.column));
    }
    counted_.column += CountCharacters(text.substr(counted_offset_, offset - counted_offset_));
    counted_offset_ = offset;
    return counted_;
  }

  char CharacterAt(const YAML::Mark& mark) const {
    const auto offset = static_cast<size_t>(mark.pos);
    return offset < document_.text.size() ? document_.text[offset] : '\0';
  }

  std::string_view LineAt(const YAML::Mark& mark) const {
    const std::string_view text = document_.text;
    const size_t start = std::min(text.size(), static_cast<size_t>(std::max(0, mark.pos - mark.column)));
    return text.substr(start, text.find('\n', start) - start);
  }

  // The first quote after the last value that was read.
  YAML::Mark UnclosedQuote(const YAML::Mark& otherwise) const {
    const std::string& text = document_.text;
    YAML::Mark mark = last_scalar_;
    for (; static_cast<size_t>(mark.pos) < text.size(); ++mark.pos, ++mark.column) {
      const char c = text[static_cast<size_t>(mark.pos)];
      if (c == '"' || c == '\'') return mark;
      if (c == '\n') {
        ++mark.line;
        mark.column = -1;
      }
    }
    return otherwise;
  }

  const YamlDocument& document_;
  YamlBuilder builder_;
  bool started_ = false;
  Position counted_;
  size_t counted_offset_ = 0;
  YAML::Mark last_scalar_;
  std::vector<Collection> open_;
};

}  // namespace

Result<Value> ParseYamlDocument(const YamlDocument& document, size_t& copy_budget) {
  // yaml-cpp lets the end of input close a quote, but not an end marker.
  std::istringstream stream(document.text + "...\n");
  Events events(document, copy_budget);
  try {
    YAML::Parser parser(stream);
    if (parser.HandleNextDocument(events)) parser.HandleNextDocument(events);
  } catch (const YAML::Exception& exception) {
    return events.Explain(exception);
  } catch (const Error& error) {
    return error;
  }
  return std::move(events).Finish();
}

}  // namespace scalegate
