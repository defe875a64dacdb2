#!/usr/bin/env python3
"""Runs two campaigns, the second with the first as --known, and measures its time on old bugs.

    bench/campaign/known.py CLDELTA FOLDER TIME FLAG...

The FLAGs name devices and jobs. Time on old bugs is that of confirming and reducing failures that
proved to be known. Exits 1 unless it is under 10% of the second campaign's.
"""
import json
import subprocess
import sys
from pathlib import Path


def main(cldelta, folder, time, *flags):
    print("| Campaign | Tests | New findings | Known | Reducing | On known bugs |\n" + "| --- " * 6 + "|")
    for seed, (name, known) in enumerate({"first": [], "second": ["--known", Path(folder, "first")]}.items(), 1):
        done = subprocess.run([cldelta, "fuzz", "-o", Path(folder, name), "--for", time, "--random-seed", str(seed),
                               "--known", "none", *known, *flags, "--json"], capture_output=True, text=True)
        if done.returncode != 0:
            return done.stderr
        campaign = json.loads(done.stdout)
        whole = sum(campaign["job_seconds"].values())
        named = sum(finding["known"] is not None for finding in campaign["findings"])
        share = campaign["seconds_on_known"] / whole
        print(f"| {name} | {campaign['tests']} | {len(campaign['findings']) - named} | {named} | "
              f"{campaign['job_seconds'].get('reducing', 0) / whole:.0%} | {share:.1%} |", flush=True)
    return 0 if share < 0.1 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
