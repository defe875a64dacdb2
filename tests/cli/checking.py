"""Runs `cldelta check` for the tests that are scripts. Their arguments are CHECKOUT BUILD."""

import functools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECKOUT, BUILD = (Path(argument).resolve() for argument in sys.argv[1:3])


def cldelta(*words, folder=None):
    return subprocess.run([BUILD / "bin/cldelta", *map(str, words)], cwd=folder, text=True,
                          stdin=subprocess.DEVNULL, capture_output=True, timeout=600)


@functools.cache
def devices():
    """The working devices: those that are registered, and those of CLDELTA_TEST_DEVICES."""
    found = []
    for selector in [None, *os.environ.get("CLDELTA_TEST_DEVICES", "").split()]:
        listed = cldelta("devices", "--json", *(["--device", selector] if selector else []))
        found += [device | {"selector": selector or device["id"]}
                  for device in json.loads(listed.stdout)["devices"] if device["usable"]]
    return found


def devices_of(family):
    return [device for device in devices() if device["id"].startswith(family)]


class CheckTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def selector(self, family):
        if not devices_of(family):
            self.skipTest(f"there is no {family} device")
        return devices_of(family)[0]["selector"]

    def write(self, name, header, source):
        (self.folder / name).write_text(f"/* cldelta\n{header}\n*/\n{source}\n")
        return name

    def cldelta(self, *words):
        return cldelta(*words, folder=self.folder)

    def cases(self, *words):
        """The cases of `check --json`, each with all that the run printed for people as "text"."""
        done = self.cldelta("check", "--json", *words)
        self.assertTrue(done.stdout, done.stderr)
        document = json.loads(done.stdout)
        self.assertEqual(document["errors"], [])
        return [case | {"text": done.stderr, "exit": done.returncode} for case in document["cases"]]

    def case(self, *words):
        return self.cases(*words)[0]


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
