#include "inventory/packing.h"

#include <concepts>

#include <boost/pfr/core.hpp>

namespace scalegate::inventory {
namespace {

// Visits every field of a struct, so that one which is added cannot be lost. A summary's key is stored apart.
template <typename T, typename Visitor>
void ForEachField(T& value, const Visitor& visit) {
  boost::pfr::for_each_field(value, [&](auto& field) {
    if constexpr (requires { value.key; }) {
      if (static_cast<const void*>(&field) == &value.key) return;
    }
    visit(field);
  });
}

// Numbers take seven bits of each byte; the eighth says that more follow.
using Number = unsigned __int128;
constexpr unsigned kMore = 0x80;

class Writer {
 public:
  Writer() { bytes_.reserve(64); }
  std::string Take() { return std::move(bytes_); }

  void WriteNumber(Number number) {
    for (; number >= kMore; number >>= 7) bytes_ += static_cast<char>(number | kMore);
    bytes_ += static_cast<char>(number);
  }
  void Write(const std::string& text) {
    WriteNumber(text.size());
    bytes_ += text;
  }
  // A kind of the table takes one byte, where its group and name would take twenty.
  void Write(const ObjectKey& key) {
    const std::optional<Kind> known = FindKind(key.group, key.kind);
    WriteNumber(known ? static_cast<size_t>(*known) + 1 : 0);
    if (!known) {
      Write(key.group);
      Write(key.kind);
    }
    Write(key.ns);
    Write(key.name);
  }
  void Write(Quantity quantity) { WriteNumber(quantity.nanos()); }
  template <typename T>
  void Write(const std::optional<T>& value) {
    Write(value.has_value());
    if (value) Write(*value);
  }
  template <typename T>
  void Write(const std::vector<T>& items) {
    WriteNumber(items.size());
    for (const T& item : items) Write(item);
  }
  template <typename T>
  void Write(const std::map<std::string, T, std::less<>>& map) {
    WriteNumber(map.size());
    for (const auto& [key, value] : map) {
      Write(key);
      Write(value);
    }
  }
  template <typename T>
  void Write(const T& value) {
    if constexpr (std::integral<T> || std::is_enum_v<T>) {
      WriteNumber(static_cast<uint64_t>(value));
    } else {
      ForEachField(value, [this](const auto& field) { Write(field); });
    }
  }

 private:
  std::string bytes_;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : next_(bytes.data()) {}

  Number ReadNumber() {
    Number number = 0;
    for (unsigned shift = 0;; shift += 7) {
      const auto byte = static_cast<uint8_t>(*next_++);
      number |= Number{byte & ~kMore} << shift;
      if (byte < kMore) return number;
    }
  }
  void Read(std::string& text) {
    const auto size = static_cast<size_t>(ReadNumber());
    text.assign(next_, size);
    next_ += size;
  }
  void Read(ObjectKey& key) {
    if (const Number known = ReadNumber(); known != 0) {
      const KindInfo& kind = Info(static_cast<Kind>(known - 1));
      key.group = kind.group();
      key.kind = kind.name;
    } else {
      Read(key.group);
      Read(key.kind);
    }
    Read(key.ns);
    Read(key.name);
  }
  void Read(Quantity& quantity) {
    quantity = Quantity::FromNanos(static_cast<Quantity::Nanos>(ReadNumber()));
  }
  template <typename T>
  void Read(std::optional<T>& value) {
    if (ReadNumber() != 0) Read(value.emplace());
  }
  template <typename T>
  void Read(std::vector<T>& items) {
    items.resize(static_cast<size_t>(ReadNumber()));
    for (T& item : items) Read(item);
  }
  template <typename T>
  void Read(std::map<std::string, T, std::less<>>& map) {
    for (Number left = ReadNumber(); left > 0; --left) {
      std::string key;
      Read(key);
      Read(map.try_emplace(map.end(), std::move(key))->second);
    }
  }
  template <typename T>
  void Read(T& value) {
    if constexpr (std::integral<T> || std::is_enum_v<T>) {
      value = static_cast<T>(ReadNumber());
    } else {
      ForEachField(value, [this](auto& field) { Read(field); });
    }
  }

 private:
  const char* next_;
};

// The memory that a value owns, beyond its own size.
template <typename T>
size_t OwnedBytes(const T& value) {
  constexpr size_t kMapNodeOverhead = 48;
  size_t bytes = 0;
  if constexpr (std::same_as<T, std::string>) {
    bytes = value.size();
  } else if constexpr (requires { typename T::mapped_type; }) {
    for (const auto& entry : value)
      bytes += kMapNodeOverhead + sizeof entry + OwnedBytes(entry.first) + OwnedBytes(entry.second);
  } else if constexpr (requires { value.capacity(); }) {
    for (const auto& item : value) bytes += sizeof item + OwnedBytes(item);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) bytes = OwnedBytes(*value);
  } else if constexpr (std::is_aggregate_v<T>) {
    ForEachField(value, [&](const auto& field) { bytes += OwnedBytes(field); });
  }
  return bytes;
}

template <size_t kIndex = 0>
Summary EmptySummary(size_t index) {
  if constexpr (kIndex + 1 < std::variant_size_v<Summary>) {
    if (index != kIndex) return EmptySummary<kIndex + 1>(index);
  }
  return Summary(std::in_place_index<kIndex>);
}

}  // namespace

std::string PackKey(const ObjectKey& key) {
  Writer writer;
  writer.Write(key);
  return writer.Take();
}

ObjectKey UnpackKey(std::string_view bytes) {
  ObjectKey key;
  Reader(bytes).Read(key);
  return key;
}

std::string Pack(const Summary& summary) {
  Writer writer;
  writer.WriteNumber(summary.index());
  std::visit([&](const auto& each) { writer.Write(each); }, summary);
  return writer.Take();
}

size_t Footprint(const Summary& summary) {
  return sizeof summary + std::visit([](const auto& each) { return OwnedBytes(each); }, summary);
}

size_t Footprint(const Value& document) {
  size_t bytes = sizeof(Member) + document.string().size();
  for (const Value& item : document.items()) bytes += Footprint(item);
  for (const Member& member : document.members()) bytes += member.key.size() + Footprint(member.value);
  return bytes;
}

Summary Unpack(std::string_view key_bytes, std::string_view bytes) {
  Reader reader(bytes);
  Summary summary = EmptySummary(static_cast<size_t>(reader.ReadNumber()));
  std::visit(
      [&](auto& each) {
        Reader(key_bytes).Read(each.key);
        reader.Read(each);
      },
      summary);
  return summary;
}

}  // namespace scalegate::inventory
