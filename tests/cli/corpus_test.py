"""Runs `cldelta regress` on the project's corpus, on this machine's CPU drivers.

usage: corpus_test.py SOURCE BUILD. Exits 77 where there is no such driver.

What a driver does with a case is the driver's affair, and differs with its version and the
processor. So this fails only for what would be cldelta's fault: a case that is unreadable, invalid
or left out, or a change of status that the case's standalone program contradicts.
"""
import json
import pathlib
import subprocess
import sys
import tempfile

CORPUS = pathlib.Path(sys.argv[1], "corpus")
CLDELTA = pathlib.Path(sys.argv[2], "bin/cldelta")
CHANGES = {"newly-failing": 1, "fixed": 0}  # With the exit status of the standalone program.
MOST_CHANGES_CHECKED = 4  # On each device.
TRIES = 5  # A driver's bug need not show each time.


def cldelta(*words):
    done = subprocess.run([CLDELTA, *words, "--json"], stdout=subprocess.PIPE, text=True)
    return json.loads(done.stdout or "{}")


def cpu_devices():
    registered = cldelta("devices", "--device", "cpu").get("devices", [])
    oclgrind = cldelta("devices", "--device", "oclgrind").get("devices", [])
    return sorted({device["id"] for device in registered + oclgrind if device["usable"]})


def is_contradicted(result):
    """Whether the case's standalone program runs, and never ends as the status says."""
    device, status = result["device"], CHANGES[result["status"]]
    with tempfile.TemporaryDirectory() as scratch:
        if not cldelta("export", result["file"], "--format", "c", "-o", f"{scratch}/repro.c", "--device", device):
            return False
        subprocess.run(["cc", "repro.c", "-lOpenCL"], cwd=scratch, check=True)
        command = ["oclgrind", "./a.out"] if device == "oclgrind" else ["./a.out", device]
        return all(subprocess.run(command, cwd=scratch).returncode == 1 - status for _ in range(TRIES))


def faults_on(device):
    report = cldelta("regress", CORPUS, "--device", device)
    results = report["results"]
    yield from (error["message"] for error in report["errors"])
    yield from (f"{result['name']} is invalid" for result in results if result["verdict"] == "invalid")
    ran = {pathlib.Path(result["file"]) for result in results}
    yield from (f"{file} was left out" for file in CORPUS.rglob("*.cl") if file not in ran)
    if report["skipped"] == len(results):
        yield "every case was skipped"
    changed = [result for result in results if result["status"] in CHANGES and result["verdict"] != "hang"]
    for result in filter(is_contradicted, changed[:MOST_CHANGES_CHECKED]):
        yield f"{result['name']} is reported as {result['status']}, and its standalone program disagrees"


def main():
    devices = cpu_devices()
    if not devices:
        return 77
    return "\n".join(f"{device}: {fault}" for device in devices for fault in faults_on(device)) or 0


if __name__ == "__main__":
    sys.exit(main())
