#!/usr/bin/env bash
# Builds everything that a release publishes into dist/release. It publishes nothing. Run by ./dev release.
# GITHUB_REPOSITORY, as OWNER/NAME, goes into the download addresses; SCALEGATE_IMAGE into the chart's values.
set -euo pipefail
# shellcheck source=tools/setup.sh
source tools/setup.sh
# shellcheck source=tools/release/binaries.sh
source tools/release/binaries.sh
# shellcheck source=tools/release/notices.sh
source tools/release/notices.sh

readonly out=dist/release architectures=(amd64 arm64)
readonly home=https://github.com/${GITHUB_REPOSITORY:-OWNER/scalegate}

fail() {
  echo "error: $*" >&2
  exit 1
}

archive_name() { echo "scalegate-$version-linux-$1.tar.gz"; }

pack_binary() {
  local stage=$work/$1
  install -m 0644 LICENSE "$out/NOTICES.txt" "$stage"
  tar -C "$stage" --owner=0 --group=0 --numeric-owner --mtime="@$SOURCE_DATE_EPOCH" -cf - LICENSE NOTICES.txt scalegate |
    gzip --no-name >"$out/$(archive_name "$1")"
}

pack_chart() {
  cp -r deploy/chart "$work/chart"
  if [[ -n ${SCALEGATE_IMAGE:-} ]]; then
    sed -i "s|^  repository: .*|  repository: $SCALEGATE_IMAGE|" "$work/chart/values.yaml"
  fi
  helm package "$work/chart" --destination "$out" >/dev/null
}

print_krew_manifest() {
  local architecture archive
  cat <<MANIFEST
apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: scalegate
spec:
  version: v$version
  homepage: $home
  shortDescription: Check, simulate and explain KEDA scalers and HPAs
  description: |
    Finds scaling manifests that cannot work, shows what a scaler will do under
    a load, and says why a workload has the replicas that it has.
  platforms:
MANIFEST
  for architecture in "${architectures[@]}"; do
    archive=$(archive_name "$architecture")
    cat <<MANIFEST
  - selector: {matchLabels: {os: linux, arch: $architecture}}
    uri: $home/releases/download/v$version/$archive
    sha256: $(sha256sum <"$out/$archive" | cut -d ' ' -f 1)
    bin: scalegate
MANIFEST
  done
}

# The list of components names Debian 12's packages, and the cross compiler is that for an amd64 host.
if ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release || [[ $(uname -m) != x86_64 ]]; then
  fail "a release is built on Debian 12 for amd64"
fi
[[ -z $(git status --porcelain) ]] || fail "the checkout has changes; commit them or set them aside"
need build cluster image release

SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
export SOURCE_DATE_EPOCH
version=$(sed -n 's/^version: //p' deploy/chart/Chart.yaml)
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT
rm -rf "$out"
mkdir -p "$out"

build_arm64 "$work/arm64/scalegate"
try_binary qemu-aarch64-static "$work/arm64/scalegate"
build_amd64 "$work/amd64/scalegate"
try_binary "$work/amd64/scalegate"

check_components bazel-bin/cli/scalegate-2.params
print_notices >"$out/NOTICES.txt"
print_spdx >"$out/scalegate-$version.spdx.json"
for architecture in "${architectures[@]}"; do pack_binary "$architecture"; done
NOTICES=$out/NOTICES.txt tools/image.sh "$work"/{amd64,arm64}/scalegate "$out/scalegate-$version-image.tar"
pack_chart
print_krew_manifest >"$out/scalegate.krew.yaml"
(cd "$out" && sha256sum -- * >"$work/sums" && mv "$work/sums" SHA256SUMS)
ls -1 "$out"/*
