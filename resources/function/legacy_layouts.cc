#include "resources/function/legacy_layouts.h"

#include <algorithm>
#include <climits>

#include "base/text.h"

namespace scalegate {
namespace {

void CopyIfSet(const Value& value, std::string_view key, Value& into) {
  if (!value.is_null()) into.Set(key, value);
}

// Only what the deployer reads is copied: anything else would make a working function invalid.
Value ConvertScale(const Value& old, Deployer deployer) {
  Value scale;
  CopyIfSet(old["min"], "min", scale);
  CopyIfSet(old["max"], "max", scale);
  if (deployer == Deployer::kKnative) {
    Value kpa = old["kpa"];
    if (kpa.is_null()) {
      for (const std::string_view key : kKpaFields) CopyIfSet(old[key], key, kpa);
    }
    CopyIfSet(kpa, "kpa", scale);
  } else if (deployer == Deployer::kKeda && !old["keda"]["triggers"].items().empty()) {
    scale.Set("keda", old["keda"]);
  }
  scale.set_position(old.position());
  return scale;
}

// An empty mechanism is left out, so that the default can be told from the copy.
Value ConvertKafka(const Value& old, Deployer /*deployer*/) {
  Value kafka = old;
  if (old["sasl"]["mechanism"] == "") kafka.FindMutable("sasl")->Erase("mechanism");
  return kafka;
}

Value ConvertGit(const Value& old, Deployer /*deployer*/) {
  Value source;
  CopyIfSet(old["url"], "url", source);
  CopyIfSet(old["revision"], "revision", source);
  CopyIfSet(old["contextDir"], "dir", source);
  return source;
}

// The top-level `builder` first held an image, and later the builder's name.
bool IsImage(const Value& builder) { return builder.string().find('/') != std::string_view::npos; }

Value ConvertBuilderName(const Value& old, Deployer /*deployer*/) {
  const std::string_view name = old.string();
  return name == "pack" || name == "s2i" || name == "host" ? old : Value();
}

Value ConvertBuilderImage(const Value& old, Deployer /*deployer*/) {
  return IsImage(old) && old.string() != "gcr.io/paketo-buildpacks/builder:base" ? old : Value();
}

Value ConvertFormat(const Value& old, Deployer /*deployer*/) {
  return old.string().empty() || old.string() == "http" ? Value() : old;
}

constexpr LegacyLayout kLayouts[] = {
    {"spec.deploy.options.scale", "spec.scale", 38, ConvertScale},
    {"spec.options.scale", "spec.scale", 34, ConvertScale},
    {"spec.deploy.kafka", "spec.run.kafka", 0, ConvertKafka},
    {"spec.build.git", "spec.build.source", 37, ConvertGit, true},
    {"spec.git", "spec.build.source", 34, ConvertGit, true},
    {"spec.builderImages", "spec.build.builderImages", 34},
    {"spec.builder", "spec.build.builder", 34, ConvertBuilderName},
    {"spec.builder", "spec.build.builderImages.pack", 34, ConvertBuilderImage},
    {"spec.buildpacks", "spec.build.buildpacks", 34},
    {"spec.buildEnvs", "spec.build.buildEnvs", 34},
    {"spec.volumes", "spec.run.volumes", 34},
    {"spec.envs", "spec.run.envs", 34},
    {"spec.annotations", "spec.deploy.annotations", 34},
    {"spec.labels", "spec.deploy.labels", 34},
    {"spec.options.resources", "spec.deploy.options.resources", 34},
    {"spec.healthEndpoints", "spec.deploy.healthEndpoints", 34},
    {"spec.invocation.format", "spec.invoke", 35, ConvertFormat},
};

}  // namespace

Value LegacyLayout::Convert(const Value& old, Deployer deployer) const {
  if (old == Array() || old == Object()) return {};
  return convert != nullptr ? convert(old, deployer) : old;
}

std::span<const LegacyLayout> LegacyLayouts() { return kLayouts; }

std::optional<int> ParseSpecVersion(std::string_view text) {
  const std::vector<std::string_view> parts = Split(text.substr(text.starts_with('v') ? 1 : 0), '.');
  const std::optional<int64_t> major = ParseInteger(parts.front());
  const std::optional<int64_t> minor = parts.size() > 1 ? ParseInteger(parts[1]) : std::nullopt;
  if (!major || !minor) return std::nullopt;
  return *major > 0 ? INT_MAX : static_cast<int>(std::clamp<int64_t>(*minor, 0, INT_MAX));
}

std::string_view PlaceAt(std::string_view to, int spec_version) {
  std::string_view place = to;
  // Older places come later in the table.
  for (const LegacyLayout& layout : kLayouts) {
    if (layout.to == to && spec_version < layout.moved_in) place = layout.from;
  }
  return place;
}

}  // namespace scalegate
