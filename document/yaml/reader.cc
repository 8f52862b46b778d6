// Cuts a text into documents as kubectl does, and refuses what its parser would but yaml-cpp would not.
#include <algorithm>
#include <optional>

#include "base/text.h"
#include "document/json/json.h"
#include "document/yaml/parser.h"
#include "document/yaml/yaml.h"

namespace scalegate {
namespace {

constexpr std::string_view kSeparator = "---";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// In values. A text may copy this many, and as many again as it could hold itself.
constexpr size_t kBaseCopyBudget = 400'000;

// yaml-cpp queues a line's tokens before it reports the first, so the builder's bound on nesting comes too
// late to save the memory. This count ignores quoting, and so is far above that bound.
constexpr int64_t kMaxOpenBrackets = 10'000;

std::string_view TakeLine(std::string_view& text) {
  const size_t end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
  return line;
}

class DocumentReader {
 public:
  explicit DocumentReader(size_t text_size) : copy_budget_(kBaseCopyBudget + text_size / 2) {}

  void AddLine(std::string_view line) {
    ++line_number_;
    if (document_.text.empty() && line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    if (line.starts_with(kSeparator)) {
      EndDocument();
      const std::string_view rest = Trim(line.substr(kSeparator.size()));
      if (!rest.empty() && !rest.starts_with('#')) {
        Refuse("kubectl allows only a comment after ---", line.substr(0, rest.data() - line.data()));
      }
      return;
    }
    Inspect(line);
    document_.text.append(line).push_back('\n');
  }

  std::vector<Result<Value>> Finish() && {
    EndDocument();
    return std::move(results_);
  }

 private:
  void Inspect(std::string_view line) {
    if (const size_t bad = FindInvalidUtf8(line); bad != std::string_view::npos) {
      Refuse("this is not UTF-8; save the file as UTF-8", line.substr(0, bad));
    }
    if (const size_t space = line.find(kNoBreakSpace); space != std::string_view::npos && !no_break_space_) {
      const std::string_view before = Trim(line.substr(0, space));
      if (before.empty() || before.ends_with(':') || before == "-")
        no_break_space_ = After(line.substr(0, space));
    }
    for (size_t offset = 0; offset < line.size() && !refusal_; ++offset) {
      const auto byte = static_cast<uint8_t>(line[offset]);
      if ((byte < ' ' && byte != '\t') || byte == 0x7F)
        Refuse("a control character cannot stand in YAML", line.substr(0, offset));
      if (byte == ']' || byte == '}') open_brackets_ = std::max<int64_t>(0, open_brackets_ - 1);
      if ((byte == '[' || byte == '{') && ++open_brackets_ > kMaxOpenBrackets) {
        Refuse("nested more than " + std::to_string(kMaxNesting) + " levels deep", line.substr(0, offset));
      }
    }
  }

  Position After(std::string_view line_so_far) const {
    return {line_number_, static_cast<uint32_t>(CountCharacters(line_so_far) + 1)};
  }

  void Refuse(std::string message, std::string_view line_so_far) {
    if (!refusal_) refusal_ = Error{std::move(message), After(line_so_far)};
  }

  void EndDocument() {
    if (refusal_) {
      results_.emplace_back(std::move(*refusal_));
    } else if (!document_.text.empty()) {
      Result<Value> result = ParseYamlDocument(document_, copy_budget_);
      if (!result && no_break_space_)
        result = Error{"a no-break space is no space to YAML; retype it", *no_break_space_};
      if (!result || !result->is_null()) results_.push_back(std::move(result));
    }
    document_.text.clear();
    document_.first_line = line_number_ + 1;
    refusal_.reset();
    no_break_space_.reset();
    open_brackets_ = 0;
  }

  size_t copy_budget_;
  uint32_t line_number_ = 0;
  YamlDocument document_;
  std::optional<Error> refusal_;
  // One that stands where syntax needs a space, as in text pasted from a web page.
  std::optional<Position> no_break_space_;
  int64_t open_brackets_ = 0;
  std::vector<Result<Value>> results_;
};

}  // namespace

std::vector<Result<Value>> ParseEachYaml(std::string_view text) {
  DocumentReader reader(text.size());
  while (!text.empty()) reader.AddLine(TakeLine(text));
  return std::move(reader).Finish();
}

Result<std::vector<Value>> ParseYaml(std::string_view text) {
  std::vector<Value> documents;
  for (Result<Value>& document : ParseEachYaml(text)) {
    if (!document) return document.error();
    documents.push_back(std::move(*document));
  }
  return documents;
}

}  // namespace scalegate
