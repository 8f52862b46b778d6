// The one file that includes libyaml.
#include "document/yaml/events.h"

#include <new>
#include <vector>

#include <absl/strings/str_replace.h>
#include <yaml.h>

#include "document/text_cursor.h"

namespace scalegate::yaml {
namespace {

constexpr std::string_view kEnded =
    "the document has ended before this; check the indentation and stray characters";
constexpr std::string_view kStray =
    "this does not belong to the map or list above; check the indentation and stray characters";
constexpr std::string_view kBadStart = "a value cannot start with this character; put it in quotes";
constexpr std::string_view kOpenList = "this list lacks a comma or its closing ]";
constexpr std::string_view kOpenMap = "this map lacks a comma or its closing }";

struct Explanation {
  std::string_view problem;  // How libyaml's text starts. It has no codes.
  std::string_view message;
  bool at_context = false;  // Shown where the construct began, rather than where libyaml gave up.
};

constexpr Explanation kExplanations[] = {
    {"found unexpected end of stream", "a quote is never closed", true},
    {"found unexpected document indicator", "a quote is never closed", true},
    {"did not find expected ',' or ']'", kOpenList, true},
    {"did not find expected ',' or '}'", kOpenMap, true},
    {"could not find expected ':'", "this key lacks a colon and a space after it", true},
    {"mapping values are not allowed",
     "a colon cannot stand here; check the indentation and the colon of the line above, or put the value in "
     "quotes"},

    {"found unexpected ':'", "a colon beside a bracket or comma is unclear; add a space after it, or quotes"},
    {"found a tab character", "a tab cannot indent YAML; use spaces"},
    {"found unknown escape", "this backslash starts no escape; double it, or use single quotes"},
    {"found character that cannot start", kBadStart},
    {"did not find expected node content", kBadStart},
    {"did not find expected alphabetic", kBadStart, true},
    {"did not find expected comment or line break", kBadStart, true},
    {"block sequence entries are not allowed", "a dash cannot stand here; start a new line, or use quotes"},
    {"did not find expected key", kStray},
    {"did not find expected '-'", kStray},
    {"did not find expected <document start>", kEnded},
};

// kubectl reads `"it\'s"` and `[a:, b]`, which libyaml refuses. The character at fault is swapped for one of
// private use, so that positions hold, and the document is parsed again.
struct StandIn {
  std::string_view problem;
  std::string_view written;
  std::string_view character;
  std::string_view meaning;
};

constexpr StandIn kStandIns[] = {{"found unknown escape", "\\'", "\U0010FF00", ""},
                                 {"found unexpected ':'", ":", "\U0010FF01", ":"}};
// Each costs a parse, so past these the document is refused as libyaml would.
constexpr size_t kMaxStandIns = 100;
constexpr size_t kMaxReparsedBytes = 64 << 20;

std::string_view View(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

}  // namespace

struct EventReader::State {
  void Start(std::string_view input) {
    yaml_parser_delete(&parser);
    if (yaml_parser_initialize(&parser) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, reinterpret_cast<const yaml_char_t*>(input.data()), input.size());
  }

  void Parse() {
    ++wanted;
    for (size_t parsed = wanted - 1; parsed < wanted;) {
      yaml_event_delete(&event);
      if (yaml_parser_parse(&parser, &event) != 0) {
        ++parsed;
      } else if (UseStandIn()) {
        parsed = 0;
      } else {
        throw Explain();
      }
    }
  }

  bool UseStandIn() {
    if (parser.error != YAML_SCANNER_ERROR || ++stand_ins > kMaxStandIns ||
        stand_ins * text.size() > kMaxReparsedBytes)
      return false;
    if (patched.empty()) patched = text;
    TextCursor place(patched);
    place.MoveToCharacter(parser.problem_mark.index);
    for (const StandIn& each : kStandIns) {
      if (!std::string_view(parser.problem).starts_with(each.problem) ||
          patched.compare(place.offset(), each.written.size(), each.written) != 0)
        continue;
      Start(patched.replace(place.offset(), 1, each.character));
      return true;
    }
    return false;
  }

  std::string_view ScalarText() {
    const std::string_view raw(reinterpret_cast<const char*>(event.data.scalar.value),
                               event.data.scalar.length);
    if (patched.empty()) return raw;
    restored = raw;
    for (const StandIn& each : kStandIns)
      absl::StrReplaceAll({{std::string(each.character), std::string(each.meaning)}}, &restored);
    return restored;
  }

  Error Explain() const {
    if (parser.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const std::string_view problem = parser.problem;
    TextCursor place(text, start);
    if (parser.error == YAML_READER_ERROR) {
      const size_t bad = FindInvalidUtf8(text.substr(0, parser.problem_offset + 4));
      if (bad <= parser.problem_offset)
        return {"this is not UTF-8; save the file as UTF-8", place.MoveToByte(bad)};
      return {"a control character cannot stand in YAML; remove it, or save the file as UTF-8",
              place.MoveToByte(parser.problem_offset)};
    }
    const auto* known = std::ranges::find_if(
        kExplanations, [&](const Explanation& each) { return problem.starts_with(each.problem); });
    const bool is_known = known != std::end(kExplanations);
    const Position position = place.MoveToCharacter(
        is_known && known->at_context ? parser.context_mark.index : parser.problem_mark.index);
    const std::string_view line = text.substr(text.substr(0, place.offset()).find_last_of("\r\n") + 1);
    const std::string_view rest = text.substr(place.offset());
    if (rest.starts_with('\t')) return {"a tab cannot indent YAML; use spaces", position};
    if (Trim(line).starts_with("{{")) return {"this is a template, not YAML; render it first", position};
    if (Trim(line).starts_with("```")) return {"this is a Markdown fence, not YAML; remove it", position};
    if (!open.empty() && open.back().is_flow && is_known && known->message == kBadStart) {
      if (rest.starts_with(',')) return {"a stray comma", position};
      if (rest.empty())
        return {std::string(open.back().type == Event::Type::kList ? kOpenList : kOpenMap),
                open.back().position};
    }
    return {std::string(is_known ? known->message : problem), position};
  }

  std::string_view text;
  Position start;
  TextCursor cursor{text, start};
  yaml_parser_t parser{};
  yaml_event_t event{};
  std::vector<Event> open{};
  int documents = 0;
  size_t wanted = 0;  // How many events have been asked for.
  size_t stand_ins = 0;
  std::string patched{};  // The text with stand-ins, if it needs any.
  std::string restored{};
};

EventReader::EventReader(std::string_view text, uint32_t first_line)
    : state_(std::make_unique<State>(State{text, {first_line, 1}})) {
  state_->Start(text);
}

EventReader::~EventReader() {
  yaml_event_delete(&state_->event);
  yaml_parser_delete(&state_->parser);
}

Event EventReader::Next() {
  state_->Parse();
  const yaml_event_t& raw = state_->event;
  // libyaml's own lines also end at U+0085 and U+2028, which an editor's do not.
  Event event{.position = state_->cursor.MoveToCharacter(raw.start_mark.index),
              .begin = state_->cursor.offset()};
  state_->cursor.MoveToCharacter(raw.end_mark.index);
  event.end = state_->cursor.offset();
  switch (raw.type) {
    case YAML_SCALAR_EVENT:
      event.type = Event::Type::kScalar;
      event.text = state_->ScalarText();
      event.anchor = View(raw.data.scalar.anchor);
      event.tag = View(raw.data.scalar.tag);
      event.is_plain = raw.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
      return event;
    case YAML_ALIAS_EVENT:
      event.type = Event::Type::kAlias;
      event.anchor = View(raw.data.alias.anchor);
      return event;
    case YAML_SEQUENCE_START_EVENT:
      event.type = Event::Type::kList;
      event.anchor = View(raw.data.sequence_start.anchor);
      event.is_flow = raw.data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
      return state_->open.emplace_back(event);
    case YAML_MAPPING_START_EVENT:
      event.type = Event::Type::kMap;
      event.anchor = View(raw.data.mapping_start.anchor);
      event.is_flow = raw.data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
      return state_->open.emplace_back(event);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
      state_->open.pop_back();
      return event;
    case YAML_STREAM_END_EVENT:
    case YAML_NO_EVENT:
      return event;
    default:
      // kubectl would drop a second document in silence.
      if (raw.type == YAML_DOCUMENT_START_EVENT && ++state_->documents > 1)
        throw Error{std::string(kEnded), event.position};
      return Next();
  }
}

}  // namespace scalegate::yaml
