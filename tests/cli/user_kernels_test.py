"""Holds tests/user-kernels to its index, and each file without a row to its first line."""

import csv
import json
import tempfile

from checking import CHECKOUT, CheckTest, devices_of, main

KERNELS = CHECKOUT / "tests/user-kernels"
# A row may rest on a bug or a lack of these versions. Another one may pass instead.
LABELLED = {"pocl": ("3.1", "7.1"), "rusticl": ("22.",), "clover": ("22.",), "intel": ("2026",)}


def rows():
    with open(KERNELS / "index.tsv", newline="") as index:
        return list(csv.DictReader(index, delimiter="\t"))


class Index(CheckTest):
    def hold_to_rows(self, family, selector, also_right=()):
        wanted = {row["file"]: row["right"].split() for row in rows() if row["device"] == family}
        cases = self.cases(*(KERNELS / name for name in wanted), "--device", selector)
        for name, right in wanted.items():
            with self.subTest(name, device=selector):
                own = [case for case in cases if case["file"] == str(KERNELS / name)]
                self.assertTrue(own)
                for case in own:
                    said = [case["invalid"], case["notes"], [d["message"] for d in case["devices"]]]
                    self.assertIn(case["verdict"], [*right, *also_right], said)

    def test_on_the_reference(self):
        self.hold_to_rows("none", "none")

    def test_on_each_device(self):
        self.assertEqual({row["device"] for row in rows()}, {"none", *LABELLED})
        for family, versions in LABELLED.items():
            for device in devices_of(family):
                is_labelled = device["driver"].startswith(versions)
                self.hold_to_rows(family, device["selector"], () if is_labelled else ("ok", "permitted"))


class FirstLines(CheckTest):
    def check(self, device, *flags):
        name = self._testMethodName.removeprefix("test_").replace("_", "-")
        selector = device if device == "none" else self.selector(device)
        return self.case(KERNELS / f"{name}.cl", "--device", selector, *flags)

    def test_every_file_has_a_row_or_a_test(self):
        indexed = {row["file"] for row in rows()}
        for path in KERNELS.glob("*.cl"):
            tested = hasattr(self, "test_" + path.stem.replace("-", "_"))
            self.assertTrue(tested or path.name in indexed, path.name)

    def test_anonymous_member_in_message(self):
        case = self.check("rusticl")
        if case["verdict"] == "ok":
            self.skipTest("this driver's hypot is correctly rounded here")
        self.assertIn("`hypot(z.re, z.im)`", case["text"])

    def test_dead_uninitialized_lane(self):
        case = self.check("pocl", "--allow", "harmless")
        self.assertEqual((case["verdict"], case["judged"]), ("ok", 4))
        self.assertIn("uninitialized", case["text"])
        self.assertTrue(self.check("none")["invalid"]["faults"][0]["harmless"])
        kernel = KERNELS / "dead-uninitialized-lane.cl"
        with tempfile.TemporaryDirectory() as folder:
            for command in (("export", kernel, "--format", "c", "-o", f"{folder}/k.c"),
                            ("corpus", "add", kernel, "--to", f"{folder}/corpus")):
                self.assertEqual(self.cldelta(*command).returncode, 2)
                self.assertEqual(self.cldelta(*command, "--allow", "harmless").returncode, 0)
            done = self.cldelta("fuzz", "-o", f"{folder}/night", "--keep-source", "--seeds", kernel, "--device", "none",
                                "--pin", "global", "--count", "5", "--allow", "harmless", "--json")
            self.assertEqual(json.loads(done.stdout)["kernel_faults"], [])

    def test_double_without_pragma(self):
        # None of these drivers refuses it; OracleTest has a refusal.
        self.assertIn(self.check("pocl")["verdict"], ("ok", "unsupported"))

    def test_float_sum_reordered(self):
        self.assertEqual(self.check("intel")["verdict"], "wrong-result")

    def test_line_directive_without_file(self):
        self.assertRegex(self.check("none")["invalid"]["message"], r"filters/blur\.cl:3|line 10\b")

    def test_printf_only_output(self):
        case = self.check("pocl")
        self.assertEqual((case["verdict"], case["judged_lines"]), ("ok", 1))
        self.assertIn("1 of 1 printed line judged", case["text"])

    def test_race_hides_compiler_crash(self):
        case = self.check("clover")
        self.assertEqual((case["exit"], case["invalid"]["kind"]), (3, "data-race"))
        self.assertIn("compiler-crash on clover", case["text"])

    def test_sub_buffer_and_parent_written(self):
        self.assertIn("only reading is defined", " ".join(self.check("pocl")["notes"]))

    def test_wrong_first_error_with_half(self):
        for device in ("none", "pocl"):
            invalid = self.check(device)["invalid"]
            self.assertEqual(invalid["line"], 5)
            self.assertIn("vendor_only_load", invalid["message"])


main()
