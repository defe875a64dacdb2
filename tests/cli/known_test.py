"""Known bugs and classes, on the simulated driver and on Rusticl. Its arguments are CHECKOUT BUILD."""

import json

from checking import BUILD, CHECKOUT, CheckTest, main

SIMULATED = ["--device", f"icd:{BUILD}/lib/libsimulated.so"]


class KnownTest(CheckTest):
    def result(self, *words, status=0):
        done = self.cldelta(*words, "--json")
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout) | {"text": done.stderr}

    def night(self, folder, *words, status=0):
        """Five tests are the five seeds, four of which the simulated driver gets wrong."""
        return self.result("fuzz", "-o", folder, "--count", "5", *SIMULATED, *words, status=status)

    def test_a_second_night_reduces_nothing_that_the_first_found_or_its_corpus_keeps(self):
        first = self.night("first", "--fail-on-finding", status=1)
        self.assertEqual([found["known"] for found in first["findings"]], [None] * 4)
        self.result("corpus", "add", "first", "--to", "kept")
        names = {"first": {found["id"] for found in first["findings"]},
                 "kept": {case.stem for case in (self.folder / "kept").glob("*.cl")}}
        for source in names:
            second = self.night(f"after-{source}", "--known", source, "--fail-on-finding")
            self.assertEqual({found["known"] for found in second["findings"]}, names[source], second["text"])
            self.assertLess(second["job_seconds"].get("reducing", 0), first["job_seconds"]["reducing"] / 2)
            self.assertGreater(second["seconds_on_known"], 0)
            for found in second["findings"]:
                self.assertIn(f"this is `{found['known']}`", second["text"])
                self.assertIn("kernel", (self.folder / found["dir"] / "reduced.cl").read_text())

    def test_a_corpus_of_bare_cases_is_studied_when_needed_or_ahead(self):
        wrong = next(found for found in self.night("first")["findings"] if found["verdict"] == "wrong-result")
        (self.folder / "bare").mkdir()
        case = self.folder / "bare/mine.cl"
        case.write_text((self.folder / wrong["dir"] / "reduced.cl").read_text())
        self.assertEqual(self.cases(case, *SIMULATED, "--known", "bare")[0]["devices"][0]["known"], "mine")
        self.assertIsNone(self.cases(case, *SIMULATED)[0]["devices"][0]["known"])
        self.assertEqual(len(self.result("corpus", "study", "bare", *SIMULATED)["studies"]), 1)
        self.assertEqual(self.result("corpus", "study", "bare", *SIMULATED)["studies"], [])
        self.assertEqual(self.result("reduce", case, "-o", "again", *SIMULATED, "--known", "bare")["known"], "mine")

    def test_a_known_case_with_a_feature_of_without_is_not_run(self):
        self.result("reduce", CHECKOUT / "seeds/wide-product.cl", "-o", "small", *SIMULATED)
        wrong = self.folder / "small/reduced.cl"
        (self.folder / "kept").mkdir()
        body = wrong.read_text().rstrip().removesuffix("}")
        (self.folder / "kept/with-goto.cl").write_text(body + "goto end; end:; }\n")
        self.result("corpus", "study", "kept", *SIMULATED)

        def names(folder, *words):
            night = self.result("fuzz", "-o", folder, "--count", "1", "--seeds", wrong, "--known", "kept", *SIMULATED, *words)
            return [found["known"] for found in night["findings"]]

        self.assertEqual(names("with"), ["with-goto"])
        self.assertEqual(names("without", "--without", "goto"), [None])

    def test_a_failing_sequence_is_set_beside_known_bugs(self):
        self.night("first")
        second = self.result("fuzz", "-o", "sequences", "--count", "12", "--no-reduce", "--features", "sequence",
                             "--seeds", CHECKOUT / "seeds/wide-product.cl", "--random-seed", "1", "--known", "first", *SIMULATED)
        self.assertEqual((second["events"], second["tests"]), ([], 12))
        self.assertTrue(second["findings"])

    def test_the_least_class_decides_the_exit_status_and_the_listing(self):
        seed = self.night("all", "--no-reduce")
        refusal = next(found for found in seed["findings"] if found["class"] == "refusal")
        self.night("all", "--no-reduce", "--fail-on-finding=wrong-code", status=1)
        only = ["fuzz", "-o", "refused", "--count", "1", "--no-reduce", "--seeds", refusal["dir"] + "/reduced.cl", *SIMULATED]
        self.result(*only, "--fail-on-finding", "crash")
        self.result(*only, "--fail-on-finding", "refusal", status=1)
        listed = self.result("report", "all", "--class", "crash")["findings"]
        self.assertEqual({found["class"] for found in listed}, {"wrong-code", "crash"})

    def test_bad_values_are_refused_before_any_work(self):
        (self.folder / "empty").mkdir()
        for words, message in ((["--known", "absent"], "absent: no such corpus"), (["--known", "empty"], "holds no case"),
                               (["--fail-on-finding", "grave"], "takes one of wrong-code, crash")):
            done = self.cldelta("fuzz", "-o", "out", *SIMULATED, *words)
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)
            self.assertFalse((self.folder / "out").exists())

    def test_a_shipped_bug_is_named_in_a_kernel_that_is_not_its_case(self):
        device = ["--device", self.selector("pocl")]
        if self.cases(CHECKOUT / "corpus/tanh-of-infinity.cl", *device)[0]["verdict"] != "wrong-result":
            self.skipTest("this PoCL does not have the bug")
        case = self.write("mine.cl", "global = [4]\n[args]\nout = { count = 4 }\nin = { values = [1, 2, inf, 4] }", """
            kernel void squash(global int *out, global const float *in) {
              int i = get_global_id(0), sum = 0;
              for (int k = 0; k < 3; k++) sum += popcount(i + k);
              out[i] = sum + (in[i] > 100 ? (int)tanh(in[i]) : clz(i));
            }""")
        checked = self.cases(case, *device)[0]
        self.assertEqual(checked["devices"][0]["known"], "tanh-of-infinity")
        self.assertIn("this is `tanh-of-infinity`", checked["text"])
        self.assertIsNone(self.cases(case, *device, "--known", "none")[0]["devices"][0]["known"])


main()
