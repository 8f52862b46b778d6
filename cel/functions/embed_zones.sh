#!/usr/bin/env bash
# Prints C++ that defines ZoneFiles() from the compiled time zones in DIRECTORY.
# Usage: embed_zones.sh DIRECTORY
set -euo pipefail

if [[ ! -f $1/tzdata.zi ]]; then
  echo "$1/tzdata.zi is missing: install the tzdata package" >&2
  exit 1
fi

# In tzdata.zi, "Z NAME" starts a zone and "L TARGET NAME" gives a zone another name.
awk '$1 == "Z" { print $2, $2 } $1 == "L" { print $3, $2 }' "$1/tzdata.zi" | LC_ALL=C sort | awk -v directory="$1" '
  BEGIN { print "#include \"cel/functions/time_zones.h\"\nnamespace scalegate::cel {" }
  !($2 in symbols) {
    s = symbols[$2] = "scalegate_zone_" NR
    printf "asm(R\"(.pushsection .rodata\n%s: .incbin \"%s/%s\"\n%s_end: .popsection)\");\n", s, directory, $2, s
    printf "extern \"C\" const char %s[], %s_end[];\n", s, s
  }
  { rows = rows sprintf("{\"%s\", %s, %s_end},\n", $1, symbols[$2], symbols[$2]) }
  END {
    print "constexpr ZoneFile kFiles[] = {\n" rows "};"
    print "std::span<const ZoneFile> ZoneFiles() { return kFiles; }\n}"
  }'
