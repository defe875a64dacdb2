#!/bin/sh
# Holds the manual page against the program: the same commands, and the same flags.
# usage: manual_test.sh SOURCE BUILD
set -eu
cldelta=$2/bin/cldelta
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
sed 's/\\-/-/g' "$1/docs/cldelta.1" >page

"$cldelta" --help | sed -n 's/^  \([a-z]*\) .*/\1/p' | sort >commands
sed -n 's/^\.SS "\{0,1\}\([a-z][a-z]*\).*/\1/p' page | sort | diff commands -

for command in $(cat commands); do
  "$cldelta" "$command" --help >help
  grep -q "^  cldelta $command" help || { echo "$command --help has no example"; exit 1; }
  grep -E '^  -' help | cut -c1-23 | grep -oE -- '--[a-z-]+' | tee -a flags >own
  for used in $(grep '^  cldelta' help | grep -oE -- ' --[a-z-]+'); do
    grep -qx -- "$used" own || { echo "the example of $command has $used"; exit 1; }
  done
done
sort -u -o flags flags
grep -A1 '^\.TP' page | grep -oE -- '--[a-z-]+' | sort -u | diff flags -
