# shellcheck shell=bash disable=SC2154  # The variables are release.sh's.
# Describes the libraries in components.tsv, which a static binary carries with it.

components() { grep -v '^#' tools/release/components.tsv; }

package_version() { dpkg-query --show --showformat='${Version}' "$1"; }

# The packages with a static library. The cross compiler brings its own C and C++ libraries.
linked_packages() {
  components | awk -F '\t' '$4 != "-" && $2 !~ /^lib(c6|stdc)/ { sub(/^libboost/, "libboost-url", $2); print $2 }'
}

# Fails if the linker's arguments, in that file, name a library that the list lacks.
check_components() {
  local unlisted
  unlisted=$(sed -n 's/^-l//p' "$1" | grep -vxE "$(components | cut -f 4 | paste -sd '|')" || true)
  [[ -z $unlisted ]] || fail "add these libraries to tools/release/components.tsv: $unlisted"
}

print_notices() {
  local name package text
  echo "scalegate $version is linked statically with the libraries below, as Debian 12 builds them, and holds the"
  echo "IANA time zone database, which is in the public domain. To link it with another build of one, such as"
  echo "glibc, build it from its source at $home. The libraries' source is at https://sources.debian.org."
  while IFS=$'\t' read -r name package _; do
    printf '\n======== %s %s\n\n' "$name" "$(package_version "$package")"
    cat "/usr/share/doc/$package/copyright"
  done < <(components)
  # Debian's notices refer to these and do not repeat them.
  for text in Apache-2.0 GPL-3 LGPL-2.1; do
    printf '\n======== /usr/share/common-licenses/%s\n\n' "$text"
    cat "/usr/share/common-licenses/$text"
  done
}

print_spdx() {
  local name package licence
  {
    printf 'scalegate\t%s\tApache-2.0\t\n' "$version"
    printf 'tzdata\t%s\tLicenseRef-public-domain\t\n' "$(sed -n '1s/^# version //p' "$tools/share/zoneinfo/tzdata.zi")"
    while IFS=$'\t' read -r name package licence _; do
      printf '%s\t%s\t%s\t%s\n' "$name" "$(package_version "$package")" "$licence" "$package"
    done < <(components)
  } | jq --null-input --raw-input --arg home "$home" --arg version "$version" --argjson time "$SOURCE_DATE_EPOCH" '
    [inputs | split("\t") | . as [$name, $release, $licence, $package] | {
      SPDXID: "SPDXRef-\($name | gsub(" "; "-"))", name: $name, versionInfo: $release, licenseDeclared: $licence,
      downloadLocation: "NOASSERTION", filesAnalyzed: false,
      externalRefs: [select($package != "") | {referenceCategory: "PACKAGE-MANAGER", referenceType: "purl",
        referenceLocator: "pkg:deb/debian/\($package | @uri)@\($release | @uri)?distro=debian-12"}]
    }] | {
      spdxVersion: "SPDX-2.3", dataLicense: "CC0-1.0", SPDXID: "SPDXRef-DOCUMENT", name: "scalegate-\($version)",
      documentNamespace: "\($home)/releases/v\($version)/spdx",
      creationInfo: {created: ($time | todate), creators: ["Tool: scalegate-release-\($version)"]},
      hasExtractedLicensingInfos: [{licenseId: "LicenseRef-public-domain", extractedText: "In the public domain."}],
      packages: .,
      relationships: ([{spdxElementId: "SPDXRef-DOCUMENT", relationshipType: "DESCRIBES", relatedSpdxElement: .[0].SPDXID}] +
        [.[1:][] | {spdxElementId: "SPDXRef-scalegate", relationshipType: "STATIC_LINK", relatedSpdxElement: .SPDXID}])
    }'
}
