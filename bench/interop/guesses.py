#!/usr/bin/env python3
"""Checks bare kernels on the reference alone, and counts what became of their guessed launches."""

import argparse
import collections
import json
import re
import resource
import subprocess

STORES = "valid, and stores"


def outcome(case):
    notes = " ".join(case["notes"])
    if case["invalid"]:
        return "ill-formed" if case["invalid"]["kind"] == "ill-formed" else "invalid"
    if case["reference"] != "ran":
        return "beyond the reference"
    for phrase, name in (("come from", "a fault is left"), ("nothing was stored", "stores nothing"),
                         ("not launched", "no launch")):
        if phrase in notes:
            return name
    return STORES


def checked_cases(arguments):
    for file in arguments.files:
        done = subprocess.run([arguments.cldelta, "check", file, "--device", "none", "--json", "--jobs", "1",
                               "--options", arguments.options], capture_output=True, check=False)
        document = json.loads(done.stdout)
        for error in document["errors"]:
            print("not read:", error["message"])
        yield from document["cases"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="kernels without a header, such as ggml's")
    parser.add_argument("--cldelta", default="build/release/bin/cldelta")
    parser.add_argument("--options", default="-cl-std=CL3.0")
    parser.add_argument("--list", action="store_true", help="print each kernel that is not " + STORES)
    arguments = parser.parse_args()

    counts = collections.Counter()
    whole = narrowed = 0
    for case in checked_cases(arguments):
        result = outcome(case)
        counts[result] += 1
        notes = " ".join(case["notes"])
        if result == STORES:
            whole += not re.search(r"runs \d+ of \d+ statements", notes)
            narrowed += "kept small" in notes
        elif arguments.list:
            why = case["invalid"]["message"] if case["invalid"] else notes
            sizes = [flag for flag in case["assumptions"] if flag.startswith(("--global", "--local"))]
            print(f"{case['name']}: {result}: {' '.join(sizes)}\n    {why[-300:]}", flush=True)
    for result, count in counts.most_common():
        print(f"{count:5} {result}")
    print(f"of the first, {whole} run every statement, and {narrowed} have a launch that is kept small")
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU time")


if __name__ == "__main__":
    main()
