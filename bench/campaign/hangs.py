#!/usr/bin/env python3
"""Measures what a rare hang costs a campaign on a GPU with --keep-hung-gpu.

    bench/campaign/hangs.py BUILD OUTPUT MINUTES JOBS

Two campaigns of JOBS jobs each run side by side on the simulated driver, posing as a GPU. On one
it has no fault. On the other, about one kernel in 2,000 sleeps in its launch for ever. Exits 1 if
that one has under 80% of the tests of the first, or unless its hangs are one finding.
"""
import json
import os
import pathlib
import subprocess
import sys

LEAST_RATIO = 0.8
FAULTS = {"sound": "none", "hanging": "atomic-hang"}


def start(build, folder, faults, minutes, jobs):
    command = [build / "bin/cldelta", "fuzz", "-o", folder, "--for", f"{round(minutes * 60)}s", "--jobs", jobs,
               "--device", f"icd:{build / 'lib/libsimulated.so'}", "--keep-hung-gpu", "--json",
               "--random-seed", "1",
               # The wrapped driver's own bugs would take a different share of each campaign's time.
               "--no-reduce"]
    environment = {**os.environ, "CLDELTA_SIMULATED_TYPE": "gpu", "CLDELTA_SIMULATED_FAULTS": faults}
    with open(f"{folder}.log", "w") as log, open(f"{folder}.json", "w") as document:
        return subprocess.Popen(command, env=environment, stdout=document, stderr=log)


def main(build, output, minutes, jobs):
    build, output = pathlib.Path(build).resolve(), pathlib.Path(output)
    if any((output / name).exists() for name in FAULTS):
        return f"{output} holds campaigns already, which would be resumed; give another folder"
    output.mkdir(parents=True, exist_ok=True)
    running = {name: start(build, output / name, faults, float(minutes), jobs) for name, faults in FAULTS.items()}
    if failed := [name for name, campaign in running.items() if campaign.wait() != 0]:
        return f"a campaign failed; see {output / failed[0]}.log"

    sound, hanging = (json.loads((output / f"{name}.json").read_text()) for name in FAULTS)
    findings = [finding for finding in hanging["findings"] if finding["seen_once"]]
    ratio = hanging["tests"] / max(sound["tests"], 1)
    print(f"tests without hangs: {sound['tests']}")
    print(f"tests with hangs: {hanging['tests']}")
    print(f"ratio: {ratio:.1%}")
    print(f"hangs: {sum(finding['hits'] for finding in findings)}")
    print(f"hang findings: {len(findings)}")
    return 0 if ratio >= LEAST_RATIO and len(findings) == 1 else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 5 else __doc__)
