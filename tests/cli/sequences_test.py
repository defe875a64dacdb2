"""Cases of several steps, through every command. usage: sequences_test.py CHECKOUT BUILD"""

import json
import os
import subprocess
import unittest.mock

from checking import BUILD, CHECKOUT, CheckTest, devices, devices_of, main

SIMULATED = ("--device", f"icd:{BUILD}/lib/libsimulated.so")
PYTHON = "/usr/bin/python3"  # The one that Debian's PyOpenCL is for.
NO_DEVICE = ("--device", "none")


def step(kernel, size, **args):
    entries = ", ".join(f"{name.rstrip('_')} = {value!r}" if not isinstance(value, dict)
                        else "%s = {%s}" % (name.rstrip("_"), ", ".join(f"{k} = {v!r}" for k, v in value.items()))
                        for name, value in args.items())
    return f"[[step]]\nkernel = '{kernel}'\nglobal = {size}\nargs = {{ {entries} }}\n"


def mapping(name, value, type="int"):
    return (f"kernel void {name}(global {type} *in, global {type} *out) "
            f"{{ int i = get_global_id(0); out[i] = {value}; }}\n")


# The simulated driver gets hadd wrong.
CHAIN = ("[buffers]\na = { count = 4, range = [0, 1] }\nb = { count = 4, uninitialized = true }\n"
         + step("twice", 4, in_="a", out="b") + step("twice", 4, in_="b", out="a")
         + step("mean", 4, in_="a", out="b") + step("twice", 4, in_="b", out="a"),
         mapping("twice", "in[i] * 2") + mapping("mean", "hadd(in[i], 2)"))

COUNTER = ("options = '-cl-std=CL2.0'\n[buffers]\nout = { count = 8 }\n"
           + step("bump", 1, by=3) + step("idle", 4) + step("bump", 1, by=4) + step("store", 1, out="out"),
           "global int counter = 0;\nglobal int *global where = &counter;\n"
           "kernel void bump(int by) { *where += by; }\nkernel void idle() {}\n"
           "kernel void store(global int *out) { out[counter] = *where * 2; }")

# A sub-buffer, an image that one step writes and the next reads, local memory, and printed text.
MIXED = ("[buffers]\nall = { count = 2048, range = [0, 1] }\nsum = { count = 1 }\n"
         "picture = { width = 4, height = 1, order = 'rgba', type = 'signed_int32' }\n"
         + step("paint", 4, in_={"buffer": "all", "offset": 4096, "size": 16}, picture="picture")
         + step("gather", 1, picture="picture", all="all", sum="sum", spare={"count": 1}),
         "kernel void paint(global int *in, write_only image2d_t picture) {\n"
         "  int i = get_global_id(0); write_imagei(picture, (int2)(i, 0), (int4)(in[i])); in[i] = 0; }\n"
         "kernel void gather(read_only image2d_t picture, global int *all, global int *sum, local int *spare) {\n"
         "  *spare = all[1025] + all[1028]; *sum = *spare + read_imagei(picture, (int2)(3, 0)).y;\n"
         '  printf("%d\\n", *sum); }')


@unittest.mock.patch.dict(os.environ, CLDELTA_SIMULATED_FAULTS="wrong-hadd")
class Sequences(CheckTest):
    def real(self):
        return "--device", self.selector("pocl")

    def simulated(self):
        if not devices_of("pocl"):
            self.skipTest("the simulated driver has none to wrap")
        return SIMULATED

    def reduced(self, name, *flags):
        done = self.cldelta("reduce", name, "-o", "out", "--json", "--jobs", 1, *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads(done.stdout), (self.folder / "out/reduced.cl").read_text()

    def exported(self, name, format, device):
        file = {"c": "repro.c", "pyopencl": "repro.py"}[format]
        self.assertEqual(self.cldelta("export", name, "--format", format, "-o", file).returncode, 0)
        return self.run_program(file, device)

    def run_program(self, file, device):
        if file.endswith(".c"):
            subprocess.run(["cc", "-std=c99", "-Wall", "-Werror", file, "-lOpenCL"], cwd=self.folder, check=True)
        return subprocess.run(["./a.out", device] if file.endswith(".c") else [PYTHON, file, device],
                              cwd=self.folder, text=True, capture_output=True)

    def test_steps_share_buffers_and_images(self):
        name = self.write("k.cl", MIXED[0] + "[expect]\nsum = [2055]\nprintf = '2055'", MIXED[1])
        case = self.case(name, *self.real())
        self.assertEqual((case["verdict"], case["outputs"], case["judged_lines"]), ("ok", 21, 1), case["text"])
        self.assertIsNone(case["devices"][0]["step"])

    def test_a_wrong_expect_is_a_contradiction(self):
        name = self.write("k.cl", CHAIN[0] + "[expect]\na = [2, 6, 10, 15]", CHAIN[1])
        case = self.case(name, *self.real())
        self.assertEqual(case["verdict"], "undecided")
        self.assertIn("[expect] has 15 for a[3], but the reference computes 14", case["text"])

    def test_the_first_wrong_step_is_named(self):
        case = self.case(self.write("k.cl", *CHAIN), *self.simulated())
        self.assertEqual((case["verdict"], case["devices"][0]["step"]), ("wrong-result", 3))
        self.assertIn("step 3 (`mean`)", case["text"])
        self.assertIn("`out` is the buffer `b`", case["text"])

    def test_a_crash_names_its_step(self):
        name = self.write("k.cl", CHAIN[0], CHAIN[1].replace("hadd(in[i], 2)", "mad_hi(in[i], 2, 3)"))
        os.environ["CLDELTA_SIMULATED_FAULTS"] = "kernel-crash"
        device = self.case(name, *self.simulated())["devices"][0]
        self.assertEqual((device["verdict"], device["step"]), ("runtime-error", 3))

    def test_a_step_is_judged_on_what_the_device_left(self):
        """Whatever order the tickets came in, the second step has just one right result."""
        name = self.write(
            "k.cl", "[buffers]\nnext = [0]\norder = { count = 64 }\nout = { count = 64 }\n"
            + step("draw", 64, next="next", out="order") + step("mean", 64, in_="order", out="out"),
            "kernel void draw(global int *next, global int *out) { out[get_global_id(0)] = atomic_inc(next); }\n"
            + mapping("mean", "hadd(in[in[i]], 2)"))
        self.assertIn(self.case(name, *self.real())["verdict"], ("ok", "permitted"))
        self.assertEqual(self.case(name, *self.simulated())["devices"][0]["step"], 2)

    def test_uninitialized_bytes_stay_so(self):
        name = self.write("k.cl", CHAIN[0].replace("global = 4", "global = 3", 1), CHAIN[1])
        for device in NO_DEVICE, self.real():
            fault = self.case(name, *device)["invalid"]
            self.assertEqual((fault["kind"], fault["step"]), ("uninitialized", 2))

    def test_uncertain_values_stay_so(self):
        """sin may be off by 4 ulp, and the second step magnifies that, or goes either way on it."""
        header = ("[buffers]\na = [1.0]\nb = [0.0]\nc = [0.0]\n"
                  + step("first", 1, in_="a", out="b") + step("second", 1, in_="b", out="c"))
        for second, allowed, wrong in (("(in[i] - 0.84147096f) * 0x1p24f", 2.0, 9.0),
                                       ("in[i] > 0.84147096f ? 1.0f : 2.0f", 1.0, 3.0)):
            source = mapping("first", "sin(in[i])", "float") + mapping("second", second, "float")
            for value, verdict in (allowed, "ok"), (wrong, "undecided"):
                name = self.write("k.cl", f"{header}[expect]\nc = [{value}]", source)
                self.assertEqual(self.case(name, *NO_DEVICE)["verdict"], verdict, second)

    def test_no_operation_fuses_across_steps(self):
        name = self.write("k.cl", "[buffers]\na = [1.1]\nb = [0.0]\n" + step("square", 1, in_="a", out="b")
                          + step("less", 1, in_="b", out="a"),
                          mapping("square", "in[i] * in[i]", "float") + mapping("less", "in[i] - 1.21f", "float"))
        self.cldelta("corpus", "add", name, "--to", "corpus")
        self.assertNotIn("min =", (self.folder / "corpus/k.cl").read_text())

    def test_program_scope_variables_last(self):
        name = self.write("k.cl", COUNTER[0] + "[expect]\nout = [0, 0, 0, 0, 0, 0, 0, 14]", COUNTER[1])
        self.assertEqual(self.case(name, *NO_DEVICE)["verdict"], "ok")
        for device in devices():
            # The second run must not find the counter as the first left it.
            for case in self.cases(name, name, "--device", device["selector"], "--jobs", 1):
                self.assertIn(case["verdict"], ("ok", "unsupported"), case["text"])

    def test_no_step_after_one_beyond_the_reference_blames_a_device(self):
        name = self.write("k.cl", CHAIN[0].replace("kernel = 'twice'", "kernel = 'slow'", 1), CHAIN[1] +
                          "kernel void slow(global int *in, global int *out) {\n  out[get_global_id(0)] = 0;\n"
                          "  for (int i = 0; i < 1000; i++) out[get_global_id(0)] ^= in[i % 4]; }")
        case = self.case(name, *self.simulated(), "--step-limit", 1000)
        self.assertEqual((case["verdict"], case["reference"]), ("undecided", "limit"))
        self.assertEqual(case["devices"][0]["step"], 3)

    def test_reduce_replaces_steps_by_their_results(self):
        source = mapping("twice", "in[i] * 2") + mapping("mean", "in[i] == 12 ? hadd(in[i], 2) : 0")
        result, text = self.reduced(self.write("k.cl", CHAIN[0], source), *self.simulated(), "--no-triggers")
        self.assertEqual((result["verdict"], result["launches"]), ("wrong-result", 1))
        self.assertTrue(text.startswith("/* cldelta\nversion = 1\n"), text)
        self.assertIn("hadd", text)

    def test_reduce_shrinks_the_steps_that_must_stay(self):
        name = self.write("k.cl", COUNTER[0].replace("count = 8", "count = 4"), COUNTER[1])
        result, text = self.reduced(name, *NO_DEVICE, "--test", "grep -q '^..step..$'")
        self.assertEqual((result["verdict"], result["launches"]), ("invalid", 2))
        self.assertNotIn("idle", text)
        self.assertLess(result["tokens_after"], result["tokens_before"] * 2 / 3)
        self.assertEqual(self.case("out/reduced.cl", *NO_DEVICE)["invalid"]["kind"], "out-of-bounds")
        self.assertEqual(self.cldelta("reduce", name, "-o", "one", *NO_DEVICE).returncode, 0)
        self.assertIn("version = 1", (self.folder / "one/reduced.cl").read_text())

    def test_exports_run_all_steps(self):
        self.real()
        name = self.write("k.cl", *MIXED)
        has_pyopencl = os.path.exists("/usr/lib/python3/dist-packages/pyopencl")
        for format, file in [("c", "repro.c"), ("pyopencl", "repro.py")][:1 + has_pyopencl]:
            done = self.exported(name, format, "portable")
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            self.assertIn("sum[0]: expected 2055, actual 2055", done.stdout)
            program = self.folder / file
            program.write_text(program.read_text().replace("in[i] = 0;", "in[i] = 1;"))
            self.assertEqual(self.run_program(file, "portable").returncode, 1)

    def test_a_corpus_keeps_a_sequence(self):
        self.assertEqual(self.cldelta("corpus", "add", self.write("k.cl", *CHAIN), "--to", "corpus").returncode, 0)
        self.assertIn("[expect]\na = { range = [2, 4] }", (self.folder / "corpus/k.cl").read_text())
        self.assertEqual(self.cldelta("regress", "corpus", *self.real()).returncode, 0)
        self.assertEqual(self.cldelta("regress", "corpus", *self.simulated()).returncode, 1)

    def test_steps_are_seeds(self):
        done = self.cldelta("generate", "-o", "out", "--count", 2, "--seeds", self.write("k.cl", *CHAIN))
        self.assertEqual(len(list(self.folder.glob("out/*.cl"))), 2, done.stderr)

    def test_what_cannot_take_a_sequence_says_so(self):
        name = self.write("k.cl", *CHAIN)
        for words, cause in ((("export", name, "--format", "piglit", "-o", "out.cl"), "cannot share buffers"),
                             (("check", name, "--global", 8), "are for one launch"),
                             (("generate", "-o", "out", "--count", 1, "--keep-source", "--seeds", name), "has 4 steps")):
            done = self.cldelta(*words)
            self.assertEqual(done.returncode, 2, words)
            self.assertIn(cause, done.stderr)

    def test_capture_follows_buffers_and_the_hosts_writes(self):
        device = self.real()
        subprocess.run(["cc", CHECKOUT / "tests/cli/sequence_program.c", "-lOpenCL"], cwd=self.folder, check=True)
        done = self.cldelta("capture", "--sequence", "--json", "-o", "out", "--", "env", "OCL_ICD_VENDORS=pocl.icd", "./a.out")
        if "nothing was captured" in done.stderr:
            self.skipTest("the ICD loader takes no layers")
        cases = json.loads(done.stdout)["cases"]
        self.assertEqual([case["steps"] for case in cases], [[1, 2, 3, 4], [5]], done.stderr)
        self.assertIn("launch 5 starts another case", done.stderr)
        self.assertEqual([case["verdict"] for case in self.cases("out", *device)], ["ok", "ok"])
        self.cldelta("corpus", "add", cases[0]["file"], "--to", "corpus")
        expected = next(self.folder.glob("corpus/*.cl")).read_text().split("[expect]")[1]
        self.assertIn("in = { range = [3, 2] }\nout = { range = [2, 2] }\n", expected)


if __name__ == "__main__":
    main()
