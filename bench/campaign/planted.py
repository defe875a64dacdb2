#!/usr/bin/env python3
"""Runs campaigns on the simulated driver, and says when they found each planted fault.

    bench/campaign/planted.py build/release DIR MINUTES [FLAG of fuzz...]

One campaign, from all five seeds, looks for the varied faults. Each seed's own fault gets a campaign
from the other four. All faults are planted in each, and each ends when it has what it looks for, or
after MINUTES. A finding is a fault's if its case fails with that fault alone, and passes with none.
high-sqrt is within the specification, so it must never be a finding.
"""
import json
import os
import pathlib
import subprocess
import sys

SEEDS = pathlib.Path(__file__).resolve().parents[2] / "seeds"
SEED_OF = {"far-atomics": "float-atomic-add.cl", "array-over-struct": "struct-argument.cl",
           "volatile-atom": "volatile-atom-dec.cl", "narrow-product": "wide-product.cl"}
SECONDS_BETWEEN_LOOKS = 10


class Simulated:
    def __init__(self, build):
        self.build = build
        listed = subprocess.check_output([f"{build}/bin/simulated-rewriter", "--list"], text=True)
        rows = [line.split("\t") for line in listed.splitlines()]
        self.varied = [name for group, name, _ in rows if group == "varied"]

    def start(self, faults, *words):
        device = f"icd:{os.path.abspath(self.build)}/lib/libsimulated.so"
        return subprocess.Popen([f"{self.build}/bin/cldelta", *words, "--device", device],
                                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                env={**os.environ, "CLDELTA_SIMULATED_FAULTS": ",".join(faults)})

    def fails(self, case, faults):
        return self.start(faults, "check", case, "--timeout", "3s").wait() == 1

    def causes(self, case, faults):
        """Those of the faults with which alone the case fails, found by halves."""
        if not self.fails(case, faults):
            return []
        half = len(faults) // 2
        return self.causes(case, faults[:half]) + self.causes(case, faults[half:]) if half else faults

    def report(self, folder):
        return json.loads(subprocess.check_output([f"{self.build}/bin/cldelta", "report", folder, "--json"],
                                                  stderr=subprocess.DEVNULL))


def hunt(simulated, faults, folder, flags):
    """Prints a row for each of the faults, and returns how many were found."""
    fuzz = simulated.start(["seeds", "varied"], "fuzz", "-o", folder, *flags)
    times, seen = {}, set()
    while fuzz.returncode is None and len(times) < len(faults):
        try:
            if fuzz.wait(SECONDS_BETWEEN_LOOKS) != 0:
                sys.exit(f"cldelta fuzz -o {folder} failed")
        except subprocess.TimeoutExpired:
            pass
        for finding in simulated.report(folder)["findings"]:
            case = finding["dir"] + "/reduced.cl"
            if not (finding["reduced"] or fuzz.returncode == 0) or finding["id"] in seen:
                continue
            seen.add(finding["id"])
            causes = simulated.causes(case, [fault for fault in faults if fault not in times])
            if causes and not simulated.fails(case, ["none"]):
                times.update(dict.fromkeys(causes, finding["found_after_seconds"]))
    fuzz.terminate()
    fuzz.wait()
    for fault in faults:
        print(f"| `{fault}` | " + (f"{times[fault]:.0f} s |" if fault in times else "not found |"))
    campaign = simulated.report(folder)
    print(f"{len(campaign['findings'])} findings in {campaign['tests']} tests and {campaign['seconds']:.0f} s",
          flush=True)
    return len(times)


def main(build, folder, minutes, *flags):
    if os.path.exists(folder):
        sys.exit(f"{folder} exists, and its campaigns would be resumed; name a new folder")
    simulated = Simulated(build)
    flags = ["--for", f"{60 * float(minutes):.0f}s", *flags]
    found = hunt(simulated, simulated.varied, f"{folder}/varied", flags)
    for fault, own in SEED_OF.items():
        others = [f"--seeds={seed}" for seed in sorted(SEEDS.glob("*.cl")) if seed.name != own]
        found += hunt(simulated, [fault], f"{folder}/{fault}", flags + others)
    print(f"{found} of the {len(simulated.varied) + len(SEED_OF)} faults that break the specification")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
