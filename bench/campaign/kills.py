#!/usr/bin/env python3
"""Kills a campaign, or one of its workers, at random moments, and checks what is left each time.

    bench/campaign/kills.py build/release/bin/cldelta KILLS [FLAG of fuzz and check...]

The store must open, every finding must stay (or be joined to another of its kind), each must still
fail at the end, and no process may be left.
"""
import json
import os
import pathlib
import random
import signal
import subprocess
import sys
import tempfile
import time


def marked_processes(mark):
    """The processes that this script started, at any depth, with their command lines."""
    found = {}
    for folder in pathlib.Path("/proc").glob("[0-9]*"):
        try:
            if mark.encode() in (folder / "environ").read_bytes():
                found[int(folder.name)] = (folder / "cmdline").read_text()
        except OSError:
            pass
    return found


def main(cldelta, kills, *flags):
    chance = random.Random(1)
    problems = []
    with tempfile.TemporaryDirectory() as folder:
        environment = {**os.environ, "CLDELTA_KILLS": folder}
        mark = f"CLDELTA_KILLS={folder}"
        findings, campaign = [], None
        for kill in range(int(kills)):
            campaign = campaign or subprocess.Popen(
                [cldelta, "fuzz", "-o", folder, *flags], env=environment, stderr=subprocess.DEVNULL)
            while not os.path.exists(folder + "/report.html") and campaign.poll() is None:
                time.sleep(0.1)
            time.sleep(chance.uniform(0.1, 6))
            if campaign.poll() is not None:
                sys.exit(f"the campaign ended by itself, with {campaign.returncode}")
            workers = [pid for pid, line in marked_processes(mark).items()
                       if line.split("\0")[0].endswith("cldelta-worker")]
            if kill % 2 == 0 and workers and kill + 1 < int(kills):
                try:
                    os.kill(chance.choice(workers), signal.SIGKILL)
                except ProcessLookupError:
                    pass
                continue
            campaign.kill()
            campaign.wait()
            campaign = None
            deadline = time.monotonic() + 10
            while marked_processes(mark) and time.monotonic() < deadline:
                time.sleep(0.1)
            problems += [f"left running: {line}" for line in marked_processes(mark).values()]

            report = json.loads(subprocess.run([cldelta, "report", folder, "--json"], check=True,
                                               capture_output=True).stdout)
            ids = {finding["id"] for finding in report["findings"]}
            kinds = {(finding["device"], finding["verdict"]) for finding in report["findings"]}
            problems += [f"lost: {old['id']}" for old in findings if old["id"] not in ids
                         and (old["reduced"] or (old["device"], old["verdict"]) not in kinds)]
            findings = report["findings"]

        subprocess.run([cldelta, "fuzz", "-o", folder, "--for", "1s", *flags], check=True, capture_output=True)
        findings = json.loads(subprocess.run([cldelta, "report", folder, "--json"], check=True,
                                             capture_output=True).stdout)["findings"]
        for finding in findings:
            if subprocess.run([cldelta, "check", finding["dir"] + "/reduced.cl", *flags],
                              capture_output=True).returncode != 1:
                problems.append(f"does not fail: {finding['id']}")
        if len({finding["fingerprint"] for finding in findings}) < len(findings):
            problems.append("a finding is doubled")
    print(f"{kills} kills, {report['tests']} tests, {len(findings)} findings, {len(problems)} problems",
          *problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
