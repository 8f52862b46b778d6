#include "lint/fix/files.h"

#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <vector>

#include <dtl/dtl.hpp>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/text.h"
#include "lint/input/encoding.h"
#include "lint/input/source.h"

namespace scalegate::lint {
namespace {

// Each line keeps its own end, and a new one gets that of the line before it.
std::string RestoreLineEnds(const FixedText& text, std::string_view original) {
  std::vector<std::string_view> ends;
  for (size_t at = 0; (at = original.find_first_of("\r\n", at)) != std::string_view::npos;
       at += ends.back().size())
    ends.push_back(original.substr(at, original.substr(at, 2) == "\r\n" ? 2 : 1));
  if (ends.empty()) return text.after;
  dtl::Diff<std::string_view> diff(Split(text.before, '\n'), Split(text.after, '\n'), /*deletesFirst=*/true);
  diff.compose();
  std::string out;
  std::string_view pending;
  size_t passed = 0;
  for (const auto& [line, change] : diff.getSes().getSequence()) {
    if (change.type != dtl::SES_ADD) ++passed;
    if (change.type == dtl::SES_DELETE) continue;
    out.append(pending).append(line);
    pending = ends[std::clamp<size_t>(passed, 1, ends.size()) - 1];
  }
  return out;
}

bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(written));
  }
  return fsync(descriptor) == 0;
}

// Without its access list, a file's group would get the most that the list gave anyone.
bool CopyAccessList(const std::filesystem::path& from, int descriptor) {
  constexpr const char* kName = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(from.c_str(), kName, list.data(), list.size());
  return size < 0 || fsetxattr(descriptor, kName, list.data(), static_cast<size_t>(size), 0) == 0;
}

// Holds signals back while it lives, so that Ctrl-C leaves no temporary file.
class DeferredSignals {
 public:
  DeferredSignals() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  ~DeferredSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

Error Unwritable() { return {std::string("cannot be written: ") + std::strerror(errno)}; }

}  // namespace

Result<FixedFile> EncodeFix(const std::string& path, const FixedText& text) {
  Result<std::string> bytes = ReadBytesOfFile(path);
  const Result<std::string> original = bytes ? ToUtf8(*bytes) : bytes.error();
  if (!original) return original.error();
  if (FindInvalidUtf8(*original) != std::string::npos) return Error{"has bytes that are not UTF-8"};
  if (NormalizeLineEnds(*original) != text.before) return Error{"has changed since it was checked"};
  std::string after = FromUtf8(RestoreLineEnds(text, *original), *bytes);
  return FixedFile{std::move(*bytes), std::move(after)};
}

std::optional<Error> ReplaceFile(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  const std::filesystem::path target = std::filesystem::canonical(path, ignored);
  struct stat old {};
  if (stat(target.c_str(), &old) != 0 || access(target.c_str(), W_OK) != 0) return Unwritable();
  if (old.st_nlink > 1) return Error{"has other hard links, and replacing it would part it from them"};
  const DeferredSignals deferred;
  // Hidden, so that a check that runs meanwhile passes over it.
  std::string temporary = target.parent_path() / ".scalegate-XXXXXX";
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) return Unwritable();
  std::optional<Error> error;
  // Only root may give a file away, but a member of its group may keep the group.
  if (fchown(descriptor, old.st_uid, old.st_gid) != 0 &&
      fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) != 0) {
    error = Error{"belongs to a group that you are not in, and would lose that group"};
  } else if (fchmod(descriptor, old.st_mode & ALLPERMS) != 0 || !CopyAccessList(target, descriptor) ||
             !WriteAll(descriptor, bytes) || rename(temporary.c_str(), target.c_str()) != 0) {
    error = Unwritable();
  }
  if (error) unlink(temporary.c_str());
  close(descriptor);
  return error;
}

}  // namespace scalegate::lint
