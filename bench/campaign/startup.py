#!/usr/bin/env python3
"""Measures what Mesa's start-up cache saves, in CPU time.

    bench/campaign/startup.py CLDELTA OUTPUT TESTS FLAG...

The flags select one of Mesa's devices. The same campaign of TESTS tests runs twice, with one job
and no reduction: with Mesa's cache off altogether, and as cldelta runs it.
"""
import json
import os
import pathlib
import resource
import subprocess
import sys

SETTINGS = {"uncached": {"MESA_SHADER_CACHE_DISABLE": "true"}, "cached": {}}


def cpu_seconds_so_far():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def main(cldelta, output, tests, *flags):
    output = pathlib.Path(output)
    if any((output / name).exists() for name in SETTINGS):
        return f"{output} holds campaigns already, which would be resumed; give another folder"
    os.environ.pop("MESA_SHADER_CACHE_DISABLE", None)
    seconds = {}
    for name, setting in SETTINGS.items():
        before = cpu_seconds_so_far()
        done = subprocess.run([cldelta, "fuzz", "-o", output / name, "--count", tests, "--jobs", "1",
                               "--random-seed", "1", "--no-reduce", "--json", *flags],
                              env={**os.environ, **setting}, stdout=subprocess.PIPE, check=True)
        seconds[name] = cpu_seconds_so_far() - before
        result = json.loads(done.stdout)
        print(f"{name}: {result['tests']} tests, {len(result['findings'])} findings, {seconds[name]:.1f} s")
    print(f"ratio: {seconds['uncached'] / seconds['cached']:.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
