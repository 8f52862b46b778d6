#!/usr/bin/env bash
# For action.yml: fetches a release's binary, verifies it against the release's checksums, and runs `check`.
set -euo pipefail

case $RUNNER_OS/$RUNNER_ARCH in
  Linux/X64) architecture=amd64 ;;
  Linux/ARM64) architecture=arm64 ;;
  *)
    echo "::error::scalegate has no binary for $RUNNER_OS on $RUNNER_ARCH"
    exit 2
    ;;
esac

# By default, the release that this copy of the action belongs to.
version=${VERSION:-$(sed -n 's/^version: //p' "$GITHUB_ACTION_PATH/deploy/chart/Chart.yaml")}
version=${version#v}
archive=scalegate-$version-linux-$architecture.tar.gz
folder=$(mktemp -d "$RUNNER_TEMP/scalegate.XXXXXX")
(
  cd "$folder"
  curl --fail --silent --show-error --location --retry 3 --remote-name-all \
    "$GITHUB_SERVER_URL/$REPOSITORY/releases/download/v$version/"{"$archive",SHA256SUMS}
  sha256sum --check --ignore-missing --quiet SHA256SUMS
  tar -xzf "$archive" scalegate
)
echo "$folder" >>"$GITHUB_PATH"

mapfile -t operands < <(grep . <<<"$PATHS")
exec "$folder/scalegate" check --output github --fail-on "$FAIL_ON" -- "${operands[@]}"
