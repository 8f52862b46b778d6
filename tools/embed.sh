#!/usr/bin/env bash
# Prints C++ that defines `std::string_view FUNCTION()`, returning the text of FILE. FUNCTION has its namespace.
# Usage: embed.sh FUNCTION FILE
set -euo pipefail

printf '#include <string_view>\nnamespace %s {\nstd::string_view %s() {\n' "${1%::*}" "${1##*::}"
printf '  static constexpr char kText[] = R"embedded('
cat "$2"
printf ')embedded";\n  return {kText, sizeof kText - 1};\n}\n}\n'
