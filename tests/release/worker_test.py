"""Uses a released worker behind `ssh:`. usage: worker_test.py BUILD

The worker is worker_1.py, or the program that CLDELTA_RELEASED_WORKER names.
"""
import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import protocol_1
from program import HERE, ProgramTest, main

REAL = os.environ.get("CLDELTA_RELEASED_WORKER")
# PyOpenCL's package is for the system's Python.
WORKER = [REAL] if REAL else ["/usr/bin/python3", "-B", str(HERE / "worker_1.py")]


class Worker(ProgramTest):
    def setUp(self):
        super().setUp()
        if not REAL and subprocess.run([WORKER[0], "-c", "import pyopencl"]).returncode != 0:
            self.skipTest("python3-pyopencl is not installed")
        del self.program.environment["OCL_ICD_VENDORS"]
        self.program.put_on_path("ssh", "exec " + shlex.join(WORKER))

    def test_it_answers_the_recorded_requests_as_the_release_did(self):
        self.expect_the_recorded_answers(WORKER)

    def test_so_does_the_worker_of_this_build(self):
        self.expect_the_recorded_answers([Path(sys.argv[1]) / "bin/cldelta-worker"])

    def expect_the_recorded_answers(self, command):
        def outcomes(answers):
            self.assertTrue(answers.startswith(protocol_1.BANNER))
            stream = io.BytesIO(answers.removeprefix(protocol_1.BANNER))
            return [(fields["status"], fields["phase"], fields["results"])
                    for kind, fields in protocol_1.messages(stream) if kind == "outcome"]

        released = outcomes((HERE / "stored/worker-answers.bin").read_bytes())
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              env=self.program.environment) as worker:
            answers, stream = worker.stdout.readline(), protocol_1.messages(worker.stdout)
            greeting = next(stream)
            answers += protocol_1.encode(greeting)
            with open(HERE / "stored/worker-requests.bin", "rb") as requests:
                for kind, fields in protocol_1.messages(requests):
                    # The library's name holds the version of PoCL that was recorded.
                    if kind == "open":
                        fields["library"] = next(name for name in greeting[1]["drivers"] if "pocl" in name)
                    worker.stdin.write(protocol_1.encode((kind, fields)))
                    worker.stdin.flush()
                    answers += protocol_1.encode(next(stream))
        self.assertGreater(len(released), 2)
        self.assertEqual(outcomes(answers), released)

    def test_it_runs_each_kind_of_argument(self):
        files = sorted(f"cases/{file.name}" for file in HERE.glob("cases/*.cl"))
        checked = self.program.json(f"check {' '.join(files)} --device ssh:board/pocl --jobs 1")
        self.assertEqual([(case["file"], device["id"], device["verdict"])
                          for case in checked["cases"] for device in case["devices"]],
                         [(file, "pocl@board", "ok") for file in files])

    def test_it_is_not_sent_what_it_cannot_run(self):
        kernel = HERE.parent / "interop/files/every-image.cl"
        checked = self.program.json(f"check {shlex.quote(str(kernel))} --device ssh:board/pocl", 2)
        (device,) = checked["cases"][0]["devices"]
        self.assertEqual(device["verdict"], "unsupported")
        self.assertIn("too old for images other than 2D", device["message"])

    def test_a_campaign_runs_on_it(self):
        done = self.program.json("fuzz -o night --count 2 --no-reduce --seeds inputs/ok.cl "
                                 "--random-seed 1 --device ssh:board/pocl --jobs 1")
        self.assertEqual([(device["id"], device["tests"]) for device in done["devices"]],
                         [("pocl@board", 2)])


main()
