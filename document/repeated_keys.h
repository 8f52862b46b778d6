#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace scalegate {

// A test that needs no memory, and clears nearly every object.
template <typename Entry>
bool MayRepeatKeys(std::span<const Entry> members) {
  constexpr size_t kSmall = 24;
  if (members.size() > kSmall) return true;
  for (size_t later = 1; later < members.size(); ++later) {
    for (size_t earlier = 0; earlier < later; ++earlier) {
      if (members[earlier].key == members[later].key) return true;
    }
  }
  return false;
}

// Of members with one key, keeps the last, as the API server does. Those before `first` are left alone.
template <typename Entry>
void DropRepeatedKeys(std::vector<Entry>& members, size_t first = 0) {
  if (!MayRepeatKeys(std::span<const Entry>(members).subspan(first))) return;
  std::unordered_set<std::string_view> seen;
  std::vector<bool> is_last(members.size() - first);
  for (size_t index = members.size(); index-- > first;)
    is_last[index - first] = seen.insert(members[index].key).second;
  size_t kept = first;
  for (size_t index = first; index < members.size(); ++index) {
    if (!is_last[index - first]) continue;
    if (kept != index) members[kept] = std::move(members[index]);
    ++kept;
  }
  members.resize(kept);
}

}  // namespace scalegate
