"""Opens what users stored with the release. usage: stored_test.py BUILD"""
import json
import shutil

from program import HERE, ProgramTest, leaves, main


class CaseFiles(ProgramTest):
    def verdict(self, file, status):
        # The reference runs no images, so there [expect] judges a device.
        device = "simulated" if "image" in file else "none"
        return self.program.json(f"check {file} --device {device}", status)["cases"][0]["verdict"]

    def test_each_has_its_expected_results_as_typed_and_as_saved(self):
        for name in ("build-only", "contents", "expectations", "image", "pointers"):
            for folder in ("cases", "stored/cases"):
                with self.subTest(f"{folder}/{name}"):
                    self.assertEqual(self.verdict(f"{folder}/{name}.cl", 0), "ok")

    def test_no_expectation_is_dropped_or_widened(self):
        for change in ("listed[1] = 0", "listed[2] = 1", "listed[4] = 1.75f", "listed[4] = NAN",
                       "grouped[0] = 8", "grouped[0] = 9, grouped[3] = 7", "*near = 0x1.000006p0f",
                       "shuffled[0] = 1"):
            for folder in ("cases", "stored/cases"):
                with self.subTest(f"{folder}: {change}"):
                    text = (HERE / folder / "expectations.cl").read_text()
                    (self.program.folder / "changed.cl").write_text(
                        text.replace("{}", f"{{ {change}; }}"))
                    self.assertEqual(self.verdict("changed.cl", 4), "undecided")

    def test_generated_and_captured_ones_run(self):
        files = [*HERE.glob("stored/generated/*.cl"), *HERE.glob("stored/captured/*.cl")]
        self.assertEqual(len(files), 2)
        for file in files:
            self.assertEqual(self.verdict(str(file.relative_to(HERE)), 0), "ok")


class Corpus(ProgramTest):
    def test_records_apply(self):
        self.assert_extends(self.program.json("regress stored/corpus", 1),
                            self.program.read_json("stored/regress.json"))

    def test_an_update_loses_nothing(self):
        self.program.json("regress stored/corpus --update --device pocl", OCL_ICD_VENDORS="")
        for file in HERE.glob("stored/corpus/*.status.json"):
            released = json.loads(file.read_bytes())
            today = self.program.read_json(file.relative_to(HERE))
            self.assertIn("pocl", [value for _, value in leaves(today)])
            del released["version"]
            self.assertLessEqual({value for _, value in leaves(released)},
                                 {value for _, value in leaves(today)}, file.name)


class Findings(ProgramTest):
    def test_each_joins_a_corpus_with_its_fingerprint_and_record(self):
        for name in ("wrong", "crash"):
            finding = self.program.read_json(f"stored/{name}/finding.json")
            added = self.program.json(f"corpus add stored/{name} --to {name}")["cases"][0]
            self.assertEqual(added["effect"], "added")
            status = self.program.read_json(added["file"].replace(".cl", ".status.json"))
            self.assertIn(finding["fingerprint"], status["fingerprints"])
            result = self.program.json(f"regress {name}")["results"][0]
            self.assertEqual((result["status"], result["verdict"]),
                             ("still-failing", finding["verdict"]))


class Campaign(ProgramTest):
    def assert_has_the_findings(self, folder):
        findings = list(HERE.glob("stored/night/findings/*"))
        self.assertTrue(findings)
        for released in findings:
            today = self.program.folder / folder / "findings" / released.name
            facts = json.loads((released / "finding.json").read_bytes())
            del facts["format"]
            self.assert_extends(self.program.read_json(today / "finding.json"), facts)
            for name in ("reduced.cl", "repro.c"):
                self.assertEqual((today / name).read_text(), (released / name).read_text())

    def test_it_is_reported_as_it_was(self):
        self.assert_extends(self.program.json("report stored/night"),
                            self.program.read_json("stored/report.json"))

    def test_a_merge_takes_each_finding_whole_from_the_store(self):
        shutil.rmtree(self.program.folder / "stored/night/findings")
        merged = self.program.json("merge stored/night -o all")
        self.assertEqual(merged["tests"], self.program.read_json("stored/report.json")["tests"])
        self.assert_has_the_findings("all")

    def test_it_resumes(self):
        before = self.program.read_json("stored/report.json")
        wanted = before["tests"] + 2
        self.program.json(f"fuzz -o stored/night --shard 1/2 --no-reduce --count {wanted}")
        after = self.program.json("report stored/night")
        self.assertEqual(after["tests"], wanted)
        hits = {finding["id"]: finding["hits"] for finding in after["findings"]}
        for finding in before["findings"]:
            self.assertGreaterEqual(hits[finding["id"]], finding["hits"])


main()
