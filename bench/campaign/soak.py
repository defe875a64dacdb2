#!/usr/bin/env python3
"""Runs a command that runs a campaign, and reports what it holds as time goes by.

    bench/campaign/soak.py build/release/bin/cldelta fuzz -o DIR --for 45m

Each row has the medians of five minutes' samples. Workers come and go, so their figures wander.
"""
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

SECONDS_BETWEEN_SAMPLES = 5
MINUTES_IN_A_ROW = 5
COLUMNS = ("cldelta, MiB", "its descriptors", "its threads", "other processes", "their MiB", "scratch, MiB")


def family_of(pid):
    """The status and the number of descriptors of a process and of its descendants."""
    folder = pathlib.Path(f"/proc/{pid}")
    try:
        status = dict(line.split(":", 1) for line in (folder / "status").read_text().splitlines())
        status["descriptors"] = len(os.listdir(folder / "fd"))
        status["words"] = (folder / "cmdline").read_text().split("\0")
        children = [child for task in folder.glob("task/*/children") for child in task.read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return []
    return [status, *(member for child in children for member in family_of(child))]


def mebibytes(status):
    return int(status.get("VmRSS", "0").split()[0]) / 1024


def sample(pid, scratch):
    family = family_of(pid)
    fuzz = next((status for status in family if status["words"][1:2] == ["fuzz"]), None)
    if not fuzz:
        return None
    others = family_of(int(fuzz["Pid"]))[1:]
    used = subprocess.run(["du", "-sk", scratch], capture_output=True, text=True).stdout.split()[0]
    return (mebibytes(fuzz), fuzz["descriptors"], int(fuzz["Threads"]), len(others),
            sum(map(mebibytes, others)), int(used) / 1024)


def main(*command):
    rows = {}
    with tempfile.TemporaryDirectory() as scratch:
        start = time.monotonic()
        running = subprocess.Popen(command, env={**os.environ, "TMPDIR": scratch})
        while running.poll() is None:
            time.sleep(SECONDS_BETWEEN_SAMPLES)
            if values := sample(running.pid, scratch):
                rows.setdefault(int((time.monotonic() - start) / 60 / MINUTES_IN_A_ROW), []).append(values)
        left = os.listdir(scratch)
    print(f"\n| From minute | {' | '.join(COLUMNS)} |\n|{' --- |' * (len(COLUMNS) + 1)}")
    for row, samples in rows.items():
        medians = (f"{statistics.median(column):.0f}" for column in zip(*samples))
        print(f"| {row * MINUTES_IN_A_ROW} | {' | '.join(medians)} |")
    print(f"{len(left)} scratch folders were left behind")
    return running.returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
