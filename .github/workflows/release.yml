name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  publish:
    runs-on: ubuntu-24.04
    container: debian:12
    permissions:
      contents: write
      packages: write
    defaults:
      run:
        shell: bash
    steps:
      - name: Install what the checkout and the upload need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates curl gh git skopeo
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - name: Build
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          grep -qx "version: ${GITHUB_REF_NAME#v}" deploy/chart/Chart.yaml
          SCALEGATE_IMAGE="ghcr.io/${GITHUB_REPOSITORY,,}" ./dev release
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=${GITHUB_REF_NAME#v}
          skopeo login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$GH_TOKEN"
          skopeo copy --all "oci-archive:dist/release/scalegate-$version-image.tar" \
            "docker://ghcr.io/${GITHUB_REPOSITORY,,}:$version"
          awk -v title="$version" '/^## / { inside = $2 == title; next } inside' CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          gh release create "$GITHUB_REF_NAME" --notes-file "$RUNNER_TEMP/notes.md" dist/release/*
  try-the-action:
    needs: publish
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./
        with:
          paths: examples/function.yaml
