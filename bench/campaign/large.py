#!/usr/bin/env python3
"""Times `merge` and `report` on 10,000 findings, which it makes by copying those of a real campaign.

    bench/campaign/large.py build/release/bin/cldelta CAMPAIGN

Each copy gets a fingerprint, a signature and a feature of its own, so that few are joined to another.
"""
import itertools
import json
import pathlib
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time

SHARDS = 10
FINDINGS = 10_000


def write_shard(campaign, folder, number):
    folder.mkdir()
    store = sqlite3.connect(shutil.copy(pathlib.Path(campaign) / "campaign.sqlite", folder))
    shard = {**json.loads(store.execute("SELECT data FROM shards").fetchone()[0]), "id": f"shard{number}"}
    rows = [row for row in store.execute("SELECT data, kernel, reproducer FROM entries")
            if json.loads(row[0])["is_reduced"]]
    store.executescript("DELETE FROM shards; DELETE FROM entries; DELETE FROM stale_folders")
    store.execute("INSERT INTO shards VALUES (?, ?)", (shard["id"], json.dumps(shard)))
    for copy, (data, kernel, reproducer) in zip(range(number, FINDINGS, SHARDS), itertools.cycle(rows)):
        entry = {**json.loads(data), "id": f"copy-{copy}", "hits": {shard["id"]: {"device": 1}},
                 "forms": [["loop", f"own-{copy}"]]}
        entry["finding"].update(fingerprint=f"{copy:012x}", triggers=[], features=entry["forms"][0], cause={},
                                signature=f"copy {copy}", known={})
        store.execute("INSERT INTO entries VALUES (?, ?, ?, ?)", (entry["id"], json.dumps(entry), kernel, reproducer))
    store.commit()


def main(cldelta, campaign):
    with tempfile.TemporaryDirectory() as scratch:
        shards = [pathlib.Path(scratch) / f"shard-{number}" for number in range(SHARDS)]
        for number, folder in enumerate(shards):
            write_shard(campaign, folder, number)
        for words in (["merge", *shards, "-o", f"{scratch}/all"], ["report", f"{scratch}/all"]):
            start = time.monotonic()
            document = subprocess.check_output([cldelta, *words, "--json"], stderr=subprocess.DEVNULL)
            print(f"{words[0]}: {len(json.loads(document)['findings'])} findings in {time.monotonic() - start:.1f} s")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
