#pragma once

#include <set>
#include <string>
#include <string_view>

namespace scalegate::lint {

// What a quick scan of a file's text shows, so that most of a repository need not be parsed.
struct Mentions {
  std::set<std::string, std::less<>> kinds;  // Each word after a key `kind`, at any depth.
  bool judged_kind = false;                  // Or the file is called func.yaml.
  bool cached_kind = false;
  bool near_miss = false;  // It may be a func.yaml of another name, or have a misspelt kind of ours.
  bool any_manifest = false;
  bool gitops = false;       // It may be a resource of Flux or Argo CD.
  bool helm_values = false;  // It may hold a chart's values with a list of triggers.
};

Mentions ScanMentions(std::string_view name, std::string_view text);

// Whether a text in any language defines a scaler, as far as its words show.
bool DefinesScaler(std::string_view text);

// Whether it is a template whose parts mean something else as YAML, even where they parse.
bool HasDirectives(std::string_view text);

// Whether YAML that broke at `line` is a template: Go's, Jinja, ERB or envsubst.
bool IsTemplate(std::string_view text, std::string_view line);

}  // namespace scalegate::lint
