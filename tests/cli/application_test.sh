#!/bin/sh
# Takes a C program and a PyOpenCL script that Rusticl gets wrong through capture, check, reduce
# and export. Each export must fail on Rusticl, and pass on PoCL.
# usage: application_test.sh SOURCE BUILD. Exits 77 where Rusticl is missing or gets them right.
set -eux
cldelta=$2/bin/cldelta
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export RUSTICL_ENABLE=llvmpipe XDG_CACHE_HOME="$scratch/cache"
cp -r "$1/tests/cli/application" "$scratch"
cd "$scratch/application"

status_of() { "$@" >&2 && echo 0 || echo $?; }
exits() { test "$1" -eq "$(shift && status_of "$@")"; }

cc mixer.c -lOpenCL -o mixer
case $(status_of ./mixer rusticl) in 0 | 77) exit 77 ;; esac
exits 1 "$cldelta" capture -o ../c -- ./mixer rusticl
exits 1 "$cldelta" capture -o ../pyopencl -- /usr/bin/python3 mixer.py rusticl
cd ..
rm -r application

for format in c pyopencl; do
  exits 0 "$cldelta" check $format/0001-ramp.cl --device rusticl
  exits 1 "$cldelta" check $format/0002-mix_down.cl --device rusticl
  "$cldelta" reduce $format/0002-mix_down.cl -o $format/bug --device rusticl --jobs 1 --no-triggers
  grep mad_sat $format/bug/reduced.cl
  exits 1 grep barrier $format/bug/reduced.cl
  "$cldelta" export $format/bug/reduced.cl --format $format -o exports/repro.$format
done

cd exports
cc repro.c -lOpenCL -o repro
for program in ./repro "/usr/bin/python3 repro.pyopencl"; do
  exits 1 $program rusticl 2>printed
  grep -i expected printed
  exits 0 $program portable
done
