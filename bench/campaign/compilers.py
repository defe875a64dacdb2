#!/usr/bin/env python3
"""Measures how much of a campaign's CPU time goes to compilers that only build.

    bench/campaign/compilers.py CLDELTA DEVICE_FILE TESTS DEVICE...

Each device gets a campaign of its own, with one job and no reduction. Exits 1 if a compiler has under
90% of the CPU time of its campaign.
"""
import json
import subprocess
import sys
import tempfile

LEAST_SHARE = 0.9


def main(cldelta, device_file, tests, *devices):
    shares = []
    print("| Device | Tests | CPU seconds a test | In the compiler | Findings |\n| --- | --- | --- | --- | --- |")
    for device in devices:
        with tempfile.TemporaryDirectory() as folder:
            done = subprocess.run([cldelta, "fuzz", "-o", folder, "--count", tests, "--jobs", "1", "--no-reduce",
                                   "--random-seed", "1", "--device-file", device_file, "--device", device, "--json"],
                                  capture_output=True, text=True)
        if done.returncode != 0:
            return done.stderr
        campaign = json.loads(done.stdout)
        whole = campaign["driver_cpu_seconds"] + campaign["own_cpu_seconds"]
        shares.append(campaign["driver_cpu_seconds"] / whole)
        print(f"| `{device}` | {campaign['tests']} | {whole / campaign['tests']:.3f} | {shares[-1]:.0%} | "
              f"{len(campaign['findings'])} |", flush=True)
    return 0 if min(shares) >= LEAST_SHARE else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 4 else __doc__)
