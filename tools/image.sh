#!/usr/bin/env bash
# Builds the image as an OCI archive, with no container engine. The same inputs give the same archive.
# Usage: image.sh BINARY... OUT. There is a binary for each architecture, and the first must run here.
# NOTICES may name a file of licence notices, which goes into the image too.
set -euo pipefail

: "${2:?usage: image.sh BINARY... OUT}"
binaries=("${@:1:$#-1}")
out=${!#}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$("$1" --version)
version=${version##* }
layout=$work/layout
created=$(date --utc --date="@${SOURCE_DATE_EPOCH:-0}" +%FT%TZ)

# By the machine number in the ELF header.
architecture_of() {
  case $(($(od --address-radix=n --format=u2 --skip-bytes=18 --read-bytes=2 "$1"))) in
    62) echo amd64 ;;
    183) echo arm64 ;;
    *) uname -m ;;
  esac
}

# Archives a folder without anything that depends on who built it, or when.
archive() {
  tar -C "$1" -cf - --sort=name --mtime="$created" --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w .
}

add_image() {
  local binary=$1 image=$layout:$2
  install -D -m 0755 "$binary" "$work/root/scalegate"
  [[ -z ${NOTICES:-} ]] || install -m 0644 "$NOTICES" "$work/root/NOTICES.txt"
  archive "$work/root" >"$work/layer.tar"
  umoci new --image "$image"
  umoci raw add-layer --image "$image" --history.created "$created" "$work/layer.tar"
  umoci config --image "$image" --no-history --created "$created" \
    --os linux --architecture "$(architecture_of "$binary")" \
    --config.user 65532:65532 --config.entrypoint /scalegate --config.cmd serve \
    --config.exposedports 9443/tcp --config.exposedports 8080/tcp \
    --config.label org.opencontainers.image.title=scalegate \
    --config.label "org.opencontainers.image.version=$version"
  umoci gc --layout "$layout"
}

# Replaces the images, which are tagged by architecture, with one index of them that is tagged by version.
join_images() {
  local digest name=org.opencontainers.image.ref.name type=application/vnd.oci.image.index.v1+json
  jq --arg name "$name" --arg type "$type" '{schemaVersion: 2, mediaType: $type, manifests: [.manifests[] |
    {mediaType, digest, size, platform: {os: "linux", architecture: .annotations[$name]}}]}' \
    "$layout/index.json" >"$work/index"
  digest=$(sha256sum <"$work/index" | cut -d ' ' -f 1)
  jq --null-input --arg name "$name" --arg type "$type" --arg version "$version" --arg digest "sha256:$digest" \
    --argjson size "$(wc -c <"$work/index")" \
    '{schemaVersion: 2, manifests: [{mediaType: $type, $digest, $size, annotations: {($name): $version}}]}' \
    >"$layout/index.json"
  mv "$work/index" "$layout/blobs/sha256/$digest"
}

umoci init --layout "$layout"
if ((${#binaries[@]} == 1)); then
  add_image "$1" "$version"
else
  for binary in "${binaries[@]}"; do add_image "$binary" "$(architecture_of "$binary")"; done
  join_images
fi

mkdir -p "$(dirname "$out")"
archive "$layout" >"$out"
echo "$out: scalegate $version as an OCI archive"
