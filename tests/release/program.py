"""Runs a build of cldelta in a scratch folder that holds copies of this folder's files."""
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
LIST = ()
# Runs an exported case on PoCL: the simulated driver swaps programs, which hides them from capture.
APPLICATION = "sh -c 'cc repro.c -lOpenCL && OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd ./a.out'"


class Program:
    """The simulated driver is the only one that it finds registered."""

    def __init__(self, build):
        self.build = Path(build).resolve()
        self.path = self.build / "bin/cldelta"
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        for name in ("cases", "inputs", "stored"):
            shutil.copytree(HERE / name, self.folder / name)
        (self.folder / "lib").symlink_to(self.build / "lib")
        vendors = self.folder / "vendors"
        vendors.mkdir()
        (vendors / "simulated.icd").write_text(f"{self.build}/lib/libsimulated.so\n")
        self.environment = {name: value for name, value in os.environ.items()
                            if not name.startswith(("OCL_ICD_", "SLURM_"))}
        self.environment.update(OCL_ICD_VENDORS=str(vendors), CLDELTA_SIMULATED_FAULTS="seeds,simple",
                                XDG_CACHE_HOME=str(self.folder / "cache"))

    def start(self, words, **settings):
        return subprocess.run(words, cwd=self.folder, env=self.environment | settings,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600)

    def run(self, line, **settings):
        return self.start([self.path, *shlex.split(line)], **settings)

    def json(self, line, status=0, **settings):
        done = self.run(line + " --json", **settings)
        if done.returncode != status:
            raise AssertionError(f"{line} exited {done.returncode}:\n{done.stdout}{done.stderr}")
        return json.loads(done.stdout)

    def read_json(self, name):
        return json.loads((self.folder / name).read_bytes())

    def put_on_path(self, name, script):
        tools = self.folder / "tools"
        tools.mkdir(exist_ok=True)
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
        self.environment["PATH"] = f"{tools}:{os.environ['PATH']}"


def leaves(document, path=""):
    """Each scalar of a JSON document with its path, such as `.cases[].verdict`; LIST for each list."""
    if isinstance(document, dict):
        for key, value in document.items():
            yield from leaves(value, f"{path}.{key}")
    elif isinstance(document, list):
        yield path, LIST
        for value in document:
            yield from leaves(value, f"{path}[]")
    else:
        yield path, document


class ProgramTest(unittest.TestCase):
    """The build under test is the first argument."""

    maxDiff = None

    def setUp(self):
        self.program = Program(sys.argv[1])
        self.addCleanup(self.program.scratch.cleanup)

    def assert_extends(self, today, released):
        """Fields may have been added, and nothing else has changed."""
        wanted = list(leaves(released))
        paths = {path for path, _ in wanted}
        self.assertTrue(wanted)
        self.assertCountEqual([leaf for leaf in leaves(today) if leaf[0] in paths], wanted)


def main():
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
