#!/usr/bin/env python3
"""Checks each row of tests/cases/index.tsv, with and without its [expect], on the drivers given.

    bench/oracle/index.py build/release/bin/cldelta pocl-3.1=pocl intel-2026.2=icd:LIBRARY ...

Each driver is COLUMN=SELECTOR. Exits 1 if a verdict is not the index's.
"""
import csv
import json
import pathlib
import re
import subprocess
import sys
import tempfile

CASES = pathlib.Path(__file__).resolve().parents[2] / "tests/cases"
MEANINGS = {"ok": {"ok", "permitted"}, "crash": {"compiler-crash", "runtime-error"}}


def agrees(row, column, case):
    if row["kernel"].startswith("invalid"):
        return case["invalid"] and row["kernel"] == "invalid:" + case["invalid"]["kind"]
    if row["kernel"] == "inexact":
        return case["verdict"] not in ("wrong-result", "invalid")
    return case["verdict"] in MEANINGS.get(row[column], {row[column]})


def main(cldelta, *drivers):
    rows = list(csv.DictReader((CASES / "index.tsv").open(), delimiter="\t"))
    misses = 0
    with tempfile.TemporaryDirectory() as bare:
        for row in rows:
            text = (CASES / row["file"]).read_text()
            pathlib.Path(bare, row["file"]).write_text(re.sub(r"\[expect\].*?\*/", "*/", text, flags=re.S))
        for column, selector in (driver.split("=", 1) for driver in drivers):
            for label, folder in (("with", CASES), ("without", pathlib.Path(bare))):
                files = [folder / row["file"] for row in rows]
                done = subprocess.run([cldelta, "check", "--json", "--device", selector, *files],
                                      capture_output=True, text=True)
                if done.returncode == 2:
                    sys.exit(done.stderr)
                wrong = [f"  {row['file']}: {case['verdict']}"
                         for row, case in zip(rows, json.loads(done.stdout)["cases"], strict=True)
                         if not agrees(row, column, case)]
                print(f"{column} {label} [expect]: {len(rows) - len(wrong)} of {len(rows)}", *wrong, sep="\n")
                misses += len(wrong)
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
