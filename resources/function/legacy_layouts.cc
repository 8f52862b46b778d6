#include "resources/function/legacy_layouts.h"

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
    {"spec.deploy.options.scale", "spec.scale", ConvertScale},
    {"spec.options.scale", "spec.scale", ConvertScale},
    {"spec.deploy.kafka", "spec.run.kafka", ConvertKafka},
    {"spec.build.git", "spec.build.source", ConvertGit, true},
    {"spec.git", "spec.build.source", ConvertGit, true},
    {"spec.builderImages", "spec.build.builderImages"},
    {"spec.builder", "spec.build.builder", ConvertBuilderName},
    {"spec.builder", "spec.build.builderImages.pack", ConvertBuilderImage},
    {"spec.buildpacks", "spec.build.buildpacks"},
    {"spec.buildEnvs", "spec.build.buildEnvs"},
    {"spec.volumes", "spec.run.volumes"},
    {"spec.envs", "spec.run.envs"},
    {"spec.annotations", "spec.deploy.annotations"},
    {"spec.labels", "spec.deploy.labels"},
    {"spec.options.resources", "spec.deploy.options.resources"},
    {"spec.healthEndpoints", "spec.deploy.healthEndpoints"},
    {"spec.invocation.format", "spec.invoke", ConvertFormat},
};

}  // namespace

Value LegacyLayout::Convert(const Value& old, Deployer deployer) const {
  if (old == Array() || old == Object()) return {};
  return convert != nullptr ? convert(old, deployer) : old;
}

std::span<const LegacyLayout> LegacyLayouts() { return kLayouts; }

}  // namespace scalegate
