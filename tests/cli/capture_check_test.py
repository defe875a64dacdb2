"""`capture --check`, and `check` of what a captured case recorded."""

import json
import re

from checking import BUILD, CheckTest, main

POCL = ["OCL_ICD_VENDORS=pocl.icd"]
SIMULATED = [f"OCL_ICD_VENDORS={BUILD}/lib/libsimulated.so", "CLDELTA_SIMULATED_FAULTS=wrong-hadd"]


class CaptureCheck(CheckTest):
    def capture(self, scene, *flags, driver=POCL):
        self.selector("pocl")
        done = self.cldelta("capture", "--json", "-o", "saved cases", *flags, "--", "env", *driver,
                            BUILD / "bin/captured-program", scene, self.folder)
        return json.loads(done.stdout) | {"text": done.stderr}

    def check(self, scene, *flags, driver=POCL):
        return self.capture(scene, "--check", "--device", "none", *flags, driver=driver)

    def falsify(self, file):
        """As if the device had returned another first byte."""
        path = self.folder / file
        text, count = re.subn(r'(\[returned\]\n\w+ = \{ bytes = ")..', r"\g<1>5a", path.read_text())
        self.assertEqual(count, 1)
        path.write_text(text)
        return self.case(file, "--device", "none")

    def test_names_the_first_launch_that_the_simulated_driver_gets_wrong(self):
        capture = self.check("late-failure", driver=SIMULATED)
        self.assertEqual(capture["first_wrong_launch"], 17, capture["text"])
        self.assertIn("launch 17 is the first wrong one", capture["text"].splitlines()[-1])
        self.assertEqual([case["launch"] for case in capture["cases"]], [*range(1, 11), 17, 18])

        file = capture["cases"][-2]["file"]
        self.assertEqual(self.case(file, "--device", "none")["verdict"], "wrong-result")
        self.assertEqual(self.case(file, "--device", "none", "--options=-DX")["verdict"], "ok")
        path = self.folder / file
        path.write_text(path.read_text().replace("p[1]", "p[4]"))
        edited = self.case(file, "--device", "none")
        self.assertEqual(edited["verdict"], "ok")
        self.assertIn("[returned] is not judged", edited["text"])

    def test_a_right_driver_passes_with_every_kind_of_argument(self):
        for scene in ("every-argument", "every-image", "blank-buffers"):
            capture = self.check(scene)
            self.assertIsNone(capture["first_wrong_launch"])
            for case in capture["cases"]:
                self.assertEqual(case["verdict"], "ok", capture["text"])
                self.assertGreater(case["judged"], 0)

    def test_ends_with_the_faults_of_the_programs_own_kernels(self):
        capture = self.check("own-faults")
        self.assertIsNone(capture["first_wrong_launch"])
        self.assertIn("own kernels: peek (uninitialized)", capture["text"])

    def test_blames_the_device_only_for_what_was_under_control(self):
        files = [case["file"] for case in self.capture("doubtful")["cases"]]
        self.assertEqual(len(files), 6)
        for file in files[:2]:
            self.assertEqual(self.case(file, "--device", "none")["verdict"], "ok")
            self.assertEqual(self.falsify(file)["verdict"], "wrong-result")
        for file, why in zip(files[2:], ("mapped", "CL_MEM_READ_ONLY", "local size", "share memory")):
            case = self.falsify(file)
            self.assertEqual(case["verdict"], "undecided")
            self.assertIn(why, case["devices"][0]["message"])

    def test_runs_again_what_returned_nothing(self):
        capture = self.capture("habits", "--check", "--device", "pocl", "--launch", "1-2")
        self.assertEqual([[(device["id"], device["verdict"]) for device in case["devices"]]
                          for case in capture["cases"]], [[("recorded", "ok")], [("pocl", "ok")]])


main()
