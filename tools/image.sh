#!/usr/bin/env bash
# Builds the image as an OCI archive, with no container engine. The same inputs give the same archive.
# Usage: image.sh BINARY OUT
set -euo pipefail

binary=${1:?usage: image.sh BINARY OUT}
out=${2:?usage: image.sh BINARY OUT}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

version=$("$binary" --version)
version=${version##* }
image=$work/layout:$version
created=$(date --utc --date="@${SOURCE_DATE_EPOCH:-0}" +%FT%TZ)
case $(uname -m) in
  x86_64) architecture=amd64 ;;
  aarch64) architecture=arm64 ;;
  *) architecture=$(uname -m) ;;
esac

# Archives a folder without anything that depends on who built it, or when.
archive() {
  tar -C "$1" -cf - --sort=name --mtime="$created" --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w .
}

install -D -m 0755 "$binary" "$work/root/scalegate"
archive "$work/root" >"$work/layer.tar"

umoci init --layout "$work/layout"
umoci new --image "$image"
umoci raw add-layer --image "$image" --history.created "$created" "$work/layer.tar"
umoci config --image "$image" --no-history --created "$created" --os linux --architecture "$architecture" \
  --config.user 65532:65532 --config.entrypoint /scalegate --config.cmd serve \
  --config.exposedports 9443/tcp --config.exposedports 8080/tcp \
  --config.label org.opencontainers.image.title=scalegate \
  --config.label "org.opencontainers.image.version=$version"
umoci gc --layout "$work/layout"

mkdir -p "$(dirname "$out")"
archive "$work/layout" >"$out"
echo "$out: scalegate $version as an OCI archive"
