"""What `check` says of features, sub-groups, printed text and tolerances, and how it says it."""

import json

from checking import BUILD, CheckTest, devices, main

OUT = "global = [4]\n[args]\nout = { count = 4 }"
SUB_GROUPS = 'global = [64]\nlocal = [64]\noptions = "-cl-std=CL3.0"\n[args]\nout = { count = 64 }'
# Takes the kernel beyond the reference. It is dead, since PoCL 6 crashes on assembly that it compiles.
BEYOND = 'if (0) __asm__("");\n'


def storing(value, type="int", before=""):
    return f"kernel void k(global {type} *out) {{\n{before}out[get_global_id(0)] = {value}; }}"


class Verdicts(CheckTest):
    def simulated(self):
        """The flags for the simulated driver, whose `hadd` gives one too many."""
        (self.folder / "devices.toml").write_text(
            f'[[device]]\nname = "planted"\nselector = "icd:{BUILD}/lib/libsimulated.so"\n'
            'environment = { CLDELTA_SIMULATED_FAULTS = "simple" }\n')
        return "--device-file", "devices.toml", "--device", "planted"


class Features(Verdicts):
    def test_what_one_device_lacks_is_named_and_is_nothing_to_the_others(self):
        wide = storing("1.5", "double")
        for source in (wide, f"#ifdef cl_khr_fp64\n{wide}\n#endif"):
            case = self.case(self.write("k.cl", OUT, source), "--device", self.selector("pocl"),
                             "--device", self.selector("rusticl"))
            self.assertEqual([d["verdict"] for d in case["devices"]], ["ok", "unsupported"])
            self.assertIn("needs cl_khr_fp64", case["devices"][1]["message"])

    def test_an_extension_that_clang_does_not_know_is_no_fault_of_the_kernel(self):
        pragma = "#pragma OPENCL EXTENSION cl_acme_magic : enable\n"
        name = self.write("k.cl", OUT, pragma + storing("acme_magic(1)"))
        self.assertEqual(self.case(name, "--device", "none")["verdict"], "undecided")
        self.assertIn("unsupported on pocl (needs cl_acme_magic)",
                      self.case(name, "--device", self.selector("pocl"))["text"])
        self.write(name, OUT, f"#ifdef cl_acme_magic\n{pragma}#endif\n" + storing("acme_magic(1)"))
        self.assertEqual(self.case(name, "--device", "none")["verdict"], "invalid")


class SubGroups(Verdicts):
    def on_reference(self, value, expect=""):
        return self.case(self.write("k.cl", SUB_GROUPS + expect, storing(value, "uint")), "--device", "none")

    def test_without_a_device_the_common_sizes_are_tried(self):
        case = self.on_reference("sub_group_reduce_add(1)")
        self.assertEqual(case["verdict"], "ok")
        self.assertIn("tried sub-groups of 8, 16, 32, 64", case["notes"])

    def test_a_kernel_is_invalid_only_with_a_fault_under_every_size(self):
        some = self.on_reference("INT_MAX - 16 + (int)get_sub_group_size()")
        self.assertEqual(some["verdict"], "undecided")
        self.assertIn("only with sub-groups of 32, 64", some["text"])
        self.assertEqual(self.on_reference("INT_MAX + (int)get_sub_group_size()")["verdict"], "invalid")

    def test_expect_need_fit_only_one_size(self):
        for size, verdict in ((32, "ok"), (4, "ok"), (5, "undecided")):
            case = self.on_reference("get_sub_group_size()", f"\n[expect]\nout = {{ count = 64, fill = {size} }}")
            self.assertEqual(case["verdict"], verdict, case["text"])

    def test_each_device_is_judged_by_its_own(self):
        name = self.write("k.cl", SUB_GROUPS, storing("get_sub_group_id() + 100 * sub_group_reduce_add(1)", "uint"))
        for device in devices():
            case = self.case(name, "--device", device["selector"])
            self.assertIn(case["verdict"], ("ok", "unsupported"), case["text"])
            self.assertRegex(case["text"], "64 of 64 outputs judged|needs .*(subgroups|OpenCL C 3.0)")


class Printing(Verdicts):
    def test_a_wrong_text_is_a_wrong_result_that_reduces_to_a_finding(self):
        printing = 'printf("%d\\n", hadd(7, (int)get_global_id(0)));\n'
        name = self.write("k.cl", OUT, storing("2", before=printing))
        device = self.simulated()
        case = self.case(name, *device)
        self.assertEqual((case["verdict"], case["devices"][0]["signature"]), ("wrong-result", "printed text"))
        done = self.cldelta("reduce", name, "-o", "bug", "--no-triggers", "--for", "3s", *device)
        self.assertEqual(done.returncode, 0, done.stderr)
        mismatch = json.loads((self.folder / "bug/finding.json").read_text())["printed_mismatch"]
        self.assertNotEqual(mismatch["expected"], mismatch["actual"])
        self.assertIn("| `printf` |", (self.folder / "bug/report.md").read_text())


class Tolerance(Verdicts):
    def test_it_allows_what_is_that_near(self):
        header = "global = [1]\n[args]\nout = [0]\n[expect]\nout = [1.0000005]"
        name = self.write("k.cl", header, storing("1", "float", BEYOND))
        for bound, verdict in (("3ulp", "wrong-result"), ("4ulp", "permitted"), ("1e-8,1e-6abs", "permitted")):
            case = self.case(name, "--device", self.selector("pocl"), "--tolerance", bound)
            self.assertEqual((case["verdict"], case["largest_ulp_error"]), (verdict, 4))

    def test_a_bound_that_is_none_is_refused(self):
        for bound in ("4", "-1ulp", "1.5ulp", "nan", "much", ""):
            done = self.cldelta("check", "k.cl", "--tolerance", bound)
            self.assertEqual(done.returncode, 2)
            self.assertIn("tolerance", done.stderr)


class BeyondTheReference(Verdicts):
    def test_one_device_is_compared_with_its_unoptimized_build(self):
        same = self.case(self.write("k.cl", OUT, storing("1", "float", BEYOND)), "--device", self.selector("pocl"))
        self.assertEqual((same["verdict"], same["outputs"], same["judged"]), ("undecided", 4, 0))
        self.assertIn("equal to its own build with -cl-opt-disable", same["text"])
        known = BEYOND + "uint step = 0;\n#ifdef __OPTIMIZE__\nstep = 2;\n#endif\n"
        self.write("k.cl", OUT, storing("as_float(0x3f800000 + step)", "float", known))
        other = self.case("k.cl", "--device", self.selector("pocl"))
        self.assertIn("differs from its own build with -cl-opt-disable", other["text"])
        self.assertIn("2 ulp apart", other["text"])


class Output(Verdicts):
    def test_a_pass_says_how_much_was_judged(self):
        self.write("some.cl", OUT, storing("1.5f", "float"))
        self.write("none.cl", OUT, "kernel void k(global int *out) { if (out[0]) out[1] = 1; }")
        for device, said in (("none", "ok (4 of 4 outputs judged)"),
                             (self.selector("pocl"), "(4 of 4 outputs judged, largest error 0 ulp)")):
            some, none = self.cases("some.cl", "none.cl", "--device", device)
            self.assertEqual([some["judged"], none["judged"]], [4, 0])
            self.assertIn(said, some["text"])
            self.assertIn("(nothing judged: the kernel stored and printed nothing)", none["text"])

    def test_the_verdict_comes_first_and_what_was_assumed_takes_one_line(self):
        macros = "".join(f"#ifdef A_MACRO_OF_A_VENDOR_{n}\n#endif\n" for n in range(6))
        (self.folder / "k.cl").write_text(
            macros + "kernel void k(global int *a, global int *b, global int *c) { size_t i = get_global_id(0); a[i] = b[i] ^ c[i]; }")
        lines = self.cldelta("check", "k.cl", "--device", "none").stdout.splitlines()
        self.assertEqual(len(lines), 2, lines)
        self.assertTrue(lines[0].startswith("k.cl: ok"))
        self.assertRegex(lines[1], "assuming .*; taken as undefined: .* more .*--verbose")
        verbose = self.cldelta("check", "k.cl", "--device", "none", "--verbose").stdout
        self.assertIn("A_MACRO_OF_A_VENDOR_5", verbose)
        self.assertIn("--arg 'c=", verbose)

    def test_equal_failures_are_grouped(self):
        names = [self.write(f"{n}.cl", OUT, storing(n, "double")) for n in range(3)]
        text = self.cldelta("check", *names, "--device", self.selector("rusticl")).stdout
        self.assertEqual(text.count("as for 0.cl"), 2, text)
        self.assertIn("3 times unsupported on rusticl (needs cl_khr_fp64), first in 0.cl", text)

    def test_a_value_stored_through_a_byte_pointer_is_shown_whole(self):
        name = self.write("k.cl", "global = [1]\n[args]\nout = { count = 64 }",
                          "kernel void k(global uchar *out) { *(global float *)(out + 8) = 0.5f * hadd(6, (int)get_global_id(0)); }")
        text = self.case(name, *self.simulated())["text"]
        self.assertIn("2 of 4 outputs differ", text)
        self.assertIn("the float at byte 8 of out is 2.0, and the reference has 1.5", text)


main()
