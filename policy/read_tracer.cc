#include "policy/read_tracer.h"

#include <algorithm>

#include "document/json/json.h"
#include "inventory/scaling.h"

namespace scalegate::policy {
namespace {

// Bounds what a loop can record. Past this, a value counts as read whole.
constexpr size_t kMaxReads = 1000;

void NarrowToCommonAncestor(std::optional<FieldPath>& common, const FieldPath& path) {
  if (!common) common = path;
  common->steps.erase(std::ranges::mismatch(common->steps, path.steps).in1, common->steps.end());
}

}  // namespace

cel::Value ReadTracer::Resolve(size_t variable) {
  reached_.set(variable);
  const cel::Value value = variables_.Resolve(variable);
  return variable == kObjectVariable || variable == kScalingVariable ? Trace(variable, value, {}) : value;
}

cel::Value ReadTracer::Trace(size_t variable, const cel::Value& value, FieldPath path) const {
  if (reads_.size() == kMaxReads) return value;
  reads_.push_back({variable, value, std::move(path)});
  return value.is(cel::Kind::kMap) ? cel::Value::Map(*this, &reads_.back(), value.size()) : value;
}

cel::Entry ReadTracer::EntryAt(const void* data, size_t index) const {
  const Read& map = *static_cast<const Read*>(data);
  map.iterated = true;
  return map.value.EntryAt(index);
}

std::optional<cel::Value> ReadTracer::Find(const void* data, size_t, const cel::Value& key) const {
  const Read& map = *static_cast<const Read*>(data);
  const std::optional<cel::Value> found = map.value.Find(key);
  if (!key.is(cel::Kind::kString) || reads_.size() == kMaxReads) return found;

  FieldPath path = map.path;
  if (map.variable == kObjectVariable) {
    path.steps.emplace_back(std::string(key.text()));
  } else if (key.text() == "triggerTypes") {
    path = inventory::TriggerList(subject_).path();
  } else {
    path = (key.text() == "min" ? bounds_.min_field : bounds_.max_field).path();
  }
  map.passed_through = true;
  const cel::Value traced = Trace(map.variable, found.value_or(cel::Value()), std::move(path));
  return found ? std::optional(traced) : std::nullopt;
}

std::vector<const ReadTracer::Read*> ReadTracer::FinalReads() const {
  const Field metadata = subject_.root()["metadata"];
  const std::array editable = {subject_.spec().path(), metadata["labels"].path(),
                               metadata["annotations"].path()};
  std::vector<const Read*> final_reads;
  for (const Read& read : reads_) {
    // `has(a.b) && a.b.c` is about a.b.c alone.
    const auto leads_on = [&](const Read& other) {
      return other.passed_through && other.variable == read.variable && other.path == read.path;
    };
    if (std::ranges::any_of(editable, [&](const FieldPath& part) { return read.path.StartsWith(part); }) &&
        (read.iterated || std::ranges::none_of(reads_, leads_on))) {
      final_reads.push_back(&read);
    }
  }
  return final_reads;
}

uint64_t ReadTracer::DigestOfReads() const {
  Array values;
  for (const Read* read : FinalReads()) {
    if (read->variable == kScalingVariable && read->value.is(cel::Kind::kList)) {
      // The types, and not all else that the triggers hold.
      for (size_t index = 0; index < read->value.size(); ++index)
        values.emplace_back(read->value.At(index).text());
    } else if (read->variable == kScalingVariable) {
      values.emplace_back(read->value.as_int());  // A ceiling can rest on several fields.
    } else {
      values.emplace_back(Digest(read->path.Resolve(subject_.object())));
    }
  }
  if (Reached(kWorkloadVariable) && subject_.target()) values.emplace_back(subject_.target()->key.ToString());
  return Digest(std::move(values));
}

bool ReadTracer::ReadOnlyCopiedFields() const {
  const Field metadata = subject_.root()["metadata"];
  const std::array copied = {metadata["name"].path(), metadata["namespace"].path(), metadata["labels"].path(),
                             metadata["annotations"].path()};
  return std::ranges::all_of(reads_, [&](const Read& read) {
    if (read.variable == kScalingVariable) return read.path != inventory::TriggerList(subject_).path();
    return std::ranges::any_of(copied, [&](const FieldPath& field) {
      return read.path.StartsWith(field) || (field.StartsWith(read.path) && !read.iterated);
    });
  });
}

FieldPath ReadTracer::FieldToReport() const {
  const FieldPath spec = subject_.spec().path();
  std::optional<FieldPath> in_spec;
  std::optional<FieldPath> in_metadata;
  for (const Read* read : FinalReads()) {
    NarrowToCommonAncestor(read->path.StartsWith(spec) ? in_spec : in_metadata, read->path);
  }
  if (in_spec) return *in_spec;
  if (in_metadata) return *in_metadata;
  if (!Reached(kWorkloadVariable)) return subject_.name().path();
  return (subject_.target() ? subject_.target()->name : subject_.spec()).path();
}

}  // namespace scalegate::policy
