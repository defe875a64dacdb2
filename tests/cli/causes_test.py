"""`cldelta bisect`, titles, classes and short reproducers. Its arguments are CHECKOUT BUILD.

A test of a real bug is skipped where the machine's driver does not have it.
"""

import json
import shutil
import subprocess

from checking import CHECKOUT, CheckTest, main

ONE_INT = "global = [1]\n[args]\nout = { count = 1 }"


class CausesTest(CheckTest):
    def on_bug(self, command, name, family, *words):
        # Oclgrind is no registered driver.
        selector = family if family == "oclgrind" and shutil.which(family) else self.selector(family)
        case, device = CHECKOUT / f"corpus/{name}.cl", ["--device", selector]
        if self.cases(case, *device, "--known", "none")[0]["exit"] != 1:
            self.skipTest(f"this {family} does not have the bug")
        done = self.cldelta(command, case, *device, *words, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout) | {"text": done.stderr}

    def test_a_pass_of_a_drivers_llvm_is_named_skipped_and_printed(self):
        cause = self.on_bug("bisect", "vector-truth-value", "oclgrind", "-o", "ir")
        self.assertEqual((cause["stage"], cause["setting"], cause["class"]), ("optimizer", "-cl-opt-disable", "wrong-code"))
        self.assertTrue(cause["title"].endswith("when optimized"), cause["title"])
        if cause["pass"]:
            before, after = ((self.folder / path).read_text().partition("\n")[2] for path in cause["ir"])
            self.assertIn("define", before)
            self.assertNotEqual(before, after)

    def test_a_function_that_fails_alone_is_the_librarys(self):
        cause = self.on_bug("bisect", "lgamma-of-negative-infinity", "rusticl")
        self.assertEqual((cause["stage"], cause["function"], cause["class"]), ("library", "lgamma", "library-value"))
        self.assertEqual(cause["title"], "`lgamma(-INFINITY)` gives -inf, not inf")

    def test_a_store_of_halves_that_rounds_wrongly_alone_is_the_librarys(self):
        if not shutil.which("oclgrind"):
            self.skipTest("the fault is planted with a variable of Oclgrind's")
        (self.folder / "planted.toml").write_text("""[[device]]
            name = "planted"
            selector = "oclgrind"
            environment = { OCLGRIND_BUILD_OPTIONS = "-Dvstorea_half3_rtz=vstorea_half3_rtp" }""")
        launch = "global = [2]\n[args]\nout = { count = 8 }\nin = { values = [1, 2, 3, 4, 5, 2049] }"
        case = self.write("halves.cl", launch, """kernel void k(global half *out, global float3 *in) {
              vstorea_half3_rtz(in[get_global_id(0)], get_global_id(0), out); }""")
        cause = json.loads(self.cldelta("bisect", case, "--device-file", "planted.toml", "--json").stdout)
        self.assertEqual((cause["stage"], cause["class"]), ("library", "library-value"))
        self.assertEqual(cause["title"], "`vstorea_half3_rtz((float3)(4.0f, 5.0f, 2049.0f), 1UL, p)` gives 2050.0, not 2048.0")

    def test_the_sign_of_a_zero_is_wrong_only_by_the_letter(self):
        self.assertEqual(self.on_bug("bisect", "fract-of-negative-infinity", "pocl")["class"], "by-the-letter")

    def test_a_refused_argument_is_the_runtimes(self):
        cause = self.on_bug("bisect", "struct-argument-size", "rusticl")
        self.assertEqual((cause["stage"], cause["pass"], cause["class"]), ("runtime", None, "refusal"))

    def test_what_cannot_be_told_is_said(self):
        cause = self.on_bug("bisect", "sign-test-of-long", "rusticl")
        self.assertIsNone(cause["pass"])
        self.assertIn("Pass: not known, since", cause["text"])

    def test_a_case_that_passes_has_nothing_to_bisect(self):
        case = self.write("fine.cl", ONE_INT, "kernel void k(global int *out) { *out = 1; }")
        done = self.cldelta("bisect", case, "--device", self.selector("pocl"), "--json")
        self.assertEqual((done.returncode, json.loads(done.stdout)["stage"]), (1, None))

    def chain(self, name, *tools):
        return f'[[device]]\nname = "{name}"\ntools = {json.dumps(tools)}\n'

    def test_the_pass_that_a_validator_objects_to_is_found_in_a_chain(self):
        clang = next(filter(shutil.which, (f"clang-{version}" for version in range(15, 24))), None)
        if not clang:
            self.skipTest("there is no Clang")
        # This validator stands for a back end that cannot take what one pass makes of a rotation.
        (self.folder / "devices.toml").write_text(self.chain(
            "picky", [clang, "--target=spir64", "-O2", "{options}", "-S", "-emit-llvm", "{source}", "-o", "{output}"],
            ["sh", "-c", 'if grep -q llvm.fshl "$1"; then echo "error: no funnel shifts"; exit 1; fi', "sh", "{output}"]))
        case = self.write("turn.cl", ONE_INT, "kernel void k(global uint *out) { *out = *out << 3 | *out >> 29; }")
        done = self.cldelta("bisect", case, "--device-file", "devices.toml", "--device", "picky", "-o", "ir", "--json")
        cause = json.loads(done.stdout)
        self.assertRegex(cause["pass"], "(?i)instcombine", done.stderr)
        self.assertEqual(["llvm.fshl" in (self.folder / path).read_text() for path in cause["ir"]], [False, True])

    def test_a_reduced_finding_has_its_section_and_a_short_reproducer_that_was_run(self):
        found = self.on_bug("reduce", "lgamma-of-negative-infinity", "rusticl", "-o", "out")
        self.assertEqual(found["cause"]["stage"], "library")
        self.assertIn("Math Functions", (self.folder / "out/report.md").read_text())
        self.assertTrue(json.loads((self.folder / "out/finding.json").read_text())["reproducer_shows_bug"])
        self.assertLess(len((self.folder / "out/repro.c").read_text().splitlines()), 85)
        for compiler in filter(shutil.which, ("gcc", "clang-15", "x86_64-w64-mingw32-gcc")):
            (self.folder / "headers").mkdir(exist_ok=True)
            shutil.copytree("/usr/include/CL", self.folder / "headers/CL", dirs_exist_ok=True)
            subprocess.run([compiler, "-Wall", "-Werror", "-Iheaders", "-c", "out/repro.c"], cwd=self.folder, check=True)


main()
