#!/usr/bin/env bash
# Prints C++ that defines ZoneFiles() from SOURCE, a tzdata.zi.
# Usage: embed_zones.sh SOURCE
set -euo pipefail
export LC_ALL=C
work=$(mktemp --directory)
trap 'rm -r "$work"' EXIT
cp "$1" "$work/tzdata.zi"
cd "$work"

# Packaged zone files are in the slim format, from which Abseil 20220623 gives some zones summer time too early.
PATH=$PATH:/usr/sbin zic -b fat -d . tzdata.zi

# In tzdata.zi, "Z NAME" starts a zone and "L TARGET NAME" gives a zone another name.
mapfile -t zones < <(awk '$1 == "Z" { print $2 }' tzdata.zi)

printf '#include "base/time_zones/time_zones.h"\nnamespace scalegate {\nconstexpr char kBytes[] =\n'
od --address-radix=n --format=o1 --output-duplicates --width=64 "${zones[@]}" | tr ' ' '\134' | sed 's/.*/"&"/'
printf ';\nconstexpr ZoneFile kFiles[] = {\n'
stat --dereference --format='%n %s' "${zones[@]}" | awk '
  function row(name, zone) { printf "{\"%s\", {kBytes + %d, %d}},\n", name, start[zone], size[zone] }
  NR == FNR { start[$1] = total; size[$1] = $2; total += $2; row($1, $1) }
  NR != FNR && $1 == "L" { row($3, $2) }' - tzdata.zi | sort
printf '};\nstd::span<const ZoneFile> ZoneFiles() { return kFiles; }\n}\n'
