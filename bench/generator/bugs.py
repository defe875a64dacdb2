#!/usr/bin/env python3
"""Runs a campaign from the built-in seeds, and counts its findings by class and driver.

    bench/generator/bugs.py build/release/bin/cldelta DIR MINUTES [FLAG of fuzz...]

A finding is not yet a root cause: read the list, and count those that share one once.
"""
import collections
import json
import pathlib
import subprocess
import sys

CLASSES = ("wrong-code", "crash", "refusal", "library-value", "by-the-letter")


def counts_of(campaign):
    return [sum(device[count] for device in campaign["devices"]) for count in ("tests", "known", "unexamined")]


def run_campaign(cldelta, folder, seconds, flags):
    """The campaign's document at half time, and at the end."""
    fuzz = subprocess.Popen([cldelta, "fuzz", "-o", folder, "--for", f"{seconds:.0f}s", "--json", *flags],
                            stdout=subprocess.PIPE)
    try:
        fuzz.communicate(timeout=seconds / 2)
        sys.exit("the campaign ended early")
    except subprocess.TimeoutExpired:
        half = json.loads(subprocess.check_output([cldelta, "report", folder, "--json"]))
    return half, json.loads(fuzz.communicate()[0])


def main(cldelta, folder, minutes, *flags):
    if pathlib.Path(folder).exists():
        sys.exit(f"{folder} exists, and its campaign would be resumed; name a new folder")
    half, whole = run_campaign(cldelta, folder, 60 * float(minutes), flags)

    counts = collections.defaultdict(collections.Counter)
    print("| Found after | Device | Class | Hits | Tokens | Finding |\n| --- | --- | --- | --- | --- | --- |")
    for finding in whole["findings"]:
        kind = finding["class"]
        counts[finding["device"]][kind] += 1
        tokens = finding["tokens"] if finding["reduced"] else "not reduced"
        print(f"| {finding['found_after_seconds']:.0f} s | {finding['device']} | {kind} | "
              f"{finding['hits']} | {tokens} | {finding['id']}: {finding['title']} |")

    print(f"\n| Device | {' | '.join(CLASSES)} |\n| --- | --- | --- | --- |")
    others = sum((row for device, row in counts.items() if not device.startswith("oclgrind")),
                 collections.Counter())
    for device, row in [*sorted(counts.items()), ("all but Oclgrind", others)]:
        print(f"| {device} | {' | '.join(str(row[kind]) for kind in CLASSES)} |")

    tests, known, unexamined = (end - start for start, end in zip(counts_of(half), counts_of(whole)))
    cpu = whole["driver_cpu_seconds"] + whole["own_cpu_seconds"]
    print(f"\n{whole['tests']} tests and {len(whole['findings'])} findings in {cpu / 3600:.2f} CPU-hours, "
          f"{whole['own_cpu_seconds'] / cpu:.1%} of them outside drivers; {whole['waiting']} failures wait")
    print(f"second half: of {tests} tests, {known} were lost to known bugs, and {unexamined} more failed and "
          f"were not examined ({(known + unexamined) / max(tests, 1):.1%} together)")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
