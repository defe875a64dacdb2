#!/usr/bin/env python3
"""Runs a campaign on the simulated driver, and says when it found each planted fault.

    bench/campaign/planted.py build/release DIR [FLAG of fuzz...]

A finding is a fault's if its case fails with that fault alone, and passes with none. To leave a seed
out, give the others with --seeds. high-sqrt is within the specification, so it is never a finding.
"""
import json
import os
import subprocess
import sys


def main(build, folder, *flags):
    device = ["--device", f"icd:{os.path.abspath(build)}/lib/libsimulated.so"]

    def cldelta(faults, *words):
        return subprocess.run([f"{build}/bin/cldelta", *words, *device, "--json"], capture_output=True,
                              text=True, env={**os.environ, "CLDELTA_SIMULATED_FAULTS": faults})

    listed = subprocess.check_output([f"{build}/bin/simulated-rewriter", "--list"], text=True)
    rows = (line.split("\t") for line in listed.splitlines())
    faults = {name: [] for group, name, _ in rows if group != "simple" and name != "high-sqrt"}
    done = cldelta("seeds,varied", "fuzz", "-o", folder, *flags)
    if done.returncode != 0:
        sys.exit(done.stderr)
    campaign = json.loads(done.stdout)

    unplanted = 0
    for finding in campaign["findings"]:
        def fails(fault):
            return cldelta(fault, "check", finding["dir"] + "/reduced.cl", "--timeout", "3s").returncode == 1
        causes = [] if fails("none") else list(filter(fails, faults))
        unplanted += not causes
        for fault in causes:
            faults[fault].append(finding["found_after_seconds"])

    for fault, times in faults.items():
        print(f"{fault:28}" + (f"{min(times):7.0f} s  {len(times)} findings" if times else "not found"))
    print(f"{sum(map(bool, faults.values()))} of {len(faults)} faults in {campaign['tests']} tests and "
          f"{campaign['seconds']:.0f} s; {unplanted} findings are of no planted fault")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
