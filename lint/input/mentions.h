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
};

Mentions ScanMentions(std::string_view name, std::string_view text);

}  // namespace scalegate::lint
