#include "cli/commands/fix.h"

#include <filesystem>
#include <ostream>

#include <fmt/core.h>

#include "base/wording.h"
#include "lint/fix/files.h"
#include "lint/output/masked_diff.h"

namespace scalegate::cli {

bool CanFix(const InputFlags& flags, const Console& console) {
  for (const std::string& path : flags.paths) {
    std::error_code ignored;
    if (path != "-" && !std::filesystem::is_other(path, ignored)) continue;
    console.Note(fmt::format("--fix and --diff take files and folders, and {} is neither", Quote(path)));
    return false;
  }
  return true;
}

bool FixFiles(const InputFlags& flags, FixMode mode, const Console& console) {
  const Result<LoadedInputs> loaded = LoadPaths(flags, lint::LoadMode::kAsApplied, console.in);
  if (!loaded) return false;
  const lint::Fixes fixes = lint::FixSources(loaded->inputs, loaded->options, loaded->check_options());
  int64_t edits = 0;
  int64_t files = 0;
  for (const auto& [name, text] : fixes.files) {
    const Result<lint::FixedFile> file = lint::EncodeFix(name, text);
    std::optional<Error> error;
    if (!file) {
      error = file.error();
    } else if (mode == FixMode::kDiff) {
      const report::Diff diff = lint::MaskedDiff(text, *file, loaded->settings.catalog);
      report::WriteDiff(Printable(name) + '\t', Printable(name) + '\t', diff, console);
      if (diff.is_masked)
        console.Note(fmt::format("the diff of {} has masked values, so only --fix can apply it", name));
    } else {
      error = lint::ReplaceFile(name, file->after);
    }
    if (error) {
      console.Note(fmt::format("did not fix {}, which {}", name, error->message));
    } else {
      edits += text.edits;
      ++files;
    }
  }
  for (const std::string& note : fixes.notes) console.Note(note);
  console.Note(fmt::format("{} {} in {}", mode == FixMode::kDiff ? "would fix" : "fixed",
                           Count(edits, "finding"), Count(files, "file")));
  return files == std::ssize(fixes.files);
}

}  // namespace scalegate::cli
