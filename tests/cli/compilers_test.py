"""Devices that are chains of tools, with real compilers and with scripts that fail on purpose."""

import json
import shutil
import subprocess

from checking import BUILD, CHECKOUT, CheckTest, main

HEADER = "global = [2]\n[args]\nout = { count = 2, range = [3, 1] }"
PLAIN = "kernel void k(global int *out) { out[get_global_id(0)] *= 7; }"
MARKED = """int twice(int x) { return x + x; }
kernel void k(global int *out) {
  int id = get_global_id(0);
  out[id] = twice(out[id]) + popcount(out[id]);
}"""


def installed(program):
    return next(filter(shutil.which, [f"{program}-{n}" for n in range(30, 14, -1)]), None)


TRANSLATOR = installed("llvm-spirv")
CLANG = TRANSLATOR and TRANSLATOR.replace("llvm-spirv", "clang")


class Chains(CheckTest):
    def device(self, **keys):
        """The flags that select a device with these keys."""
        lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
        (self.folder / "devices.toml").write_text("\n".join(["[[device]]", 'name = "it"', *lines]))
        return ["--device-file", "devices.toml"]

    def failing(self, how):
        """A tool that does this on any kernel with popcount."""
        return self.device(tools=[["sh", "-c", f'if grep -q popcount "$0"; then {how}; fi', "{source}"]])

    def on(self, flags, source=MARKED, header=HEADER):
        return self.case(self.write("k.cl", header, source), *flags)["devices"][0]

    def reduced(self, flags, source=MARKED):
        done = self.cldelta("reduce", self.write("k.cl", HEADER, source), "-o", "found", "--no-triggers", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return json.loads((self.folder / "found/finding.json").read_text())

    def script(self):
        return subprocess.run(["sh", self.folder / "found/repro.sh"], capture_output=True, text=True)


class Scripts(Chains):
    def test_each_way_to_fail_has_its_verdict(self):
        for how, verdict, signature in [
                ("kill -SEGV $$", "compiler-crash", "sh: bad memory access"),
                ("echo 'error: line 12: ID 7 is not defined'; exit 1", "build-failure",
                 "sh: line N: ID N is not defined"),
                ("echo \"thread 'main' panicked at src/nak/ir.rs:71:9:\"; echo boom; exit 101",
                 "compiler-crash", "sh: panic at ir.rs:71"),
                ("echo '*** Bad machine code: No operand ***'; echo 'LLVM ERROR: Found 1 error'; exit 1",
                 "compiler-crash", "sh: *** Bad machine code: No operand ***"),
                ("echo 'RequiresExtension: Feature requires the following'; exit 1", "unsupported", ""),
                ("sleep 100", "hang", "sh: build")]:
            with self.subTest(how):
                result = self.on([*self.failing(how), "--timeout", "1s"])
                self.assertEqual((result["verdict"], result["signature"]), (verdict, signature))

    def test_each_form_of_a_stack_dump_gives_the_pass_and_the_top_frames(self):
        for dump in sorted((CHECKOUT / "tests/cli/stack-dumps").iterdir()):
            with self.subTest(dump.name):
                expected, text = dump.read_text().split("\n", 1)
                (self.folder / "dump").write_text(text)
                result = self.on(self.failing(f"cat {self.folder}/dump; exit 70"))
                self.assertEqual((result["verdict"], result["signature"]), ("compiler-crash", expected))

    def test_a_pass_says_that_nothing_ran(self):
        case = self.case(self.write("k.cl", HEADER, PLAIN), *self.failing("exit 1"))
        self.assertEqual((case["verdict"], case["devices"][0]["judged"]), ("ok", 0))
        self.assertIn("nothing ran", case["text"])

    def test_a_tool_is_in_the_sandbox(self):
        flags = self.failing(f"touch {self.folder}/outside")
        listed = json.loads(self.cldelta("devices", "--json", *flags).stdout)["devices"][0]
        if "landlock" in listed["missing_sandbox"]:
            self.skipTest("this system has no Landlock")
        self.on(flags)
        self.assertFalse((self.folder / "outside").exists())

    def test_a_vendors_option_does_not_reach_a_command_line(self):
        result = self.on(self.failing("true"), header='options = "-cl-nv-verbose"\n' + HEADER)
        self.assertEqual(result["verdict"], "unsupported")
        self.assertIn("-cl-nv-verbose", result["message"])

    def test_a_tool_that_lacks_an_extension_is_not_blamed_and_one_that_lacks_a_core_function_is(self):
        for words, verdict in [("error in backend: f requires the following SPIR-V extension: SPV_X", "unsupported"),
                               ("error: use of undeclared identifier 'intel_sub_group_block_read'", "unsupported"),
                               ("error: use of undeclared identifier 'popcount'", "build-failure")]:
            with self.subTest(words):
                self.assertEqual(self.on(self.failing(f'echo "{words}"; exit 1'))["verdict"], verdict)

    def test_what_cannot_start_is_named_once(self):
        self.write("k.cl", HEADER, PLAIN)
        for flags, words in [(lambda: self.device(tools=[["no-such-tool", "{source}"]]), "no-such-tool"),
                             (lambda: ["--device", "compiler:clang-amdgpu@32"], "needs clang-32"),
                             (lambda: ["--device", "compiler:gcc"], "choose from clang-amdgpu"),
                             (lambda: self.device(selector="cpu", producer="ocloc"), "no producer 'ocloc'")]:
            with self.subTest(words):
                done = self.cldelta("check", "k.cl", *flags())
                self.assertEqual((done.returncode, done.stderr.count(words)), (2, 1), done.stderr)

    def test_a_finding_is_reduced_has_a_script_and_becomes_a_regression_case(self):
        flags = self.failing("kill -ABRT $$")
        found = self.reduced(flags)
        self.assertLess(found["tokens_after"], 25)
        self.assertFalse((self.folder / "found/repro.c").exists())
        self.assertEqual(self.script().returncode, 1)
        self.assertEqual(self.cldelta("corpus", "add", "found", "--to", "corpus").returncode, 0)
        self.assertIn("1 still fail", self.cldelta("regress", "corpus", *flags).stdout)
        (self.folder / "found/reduced.cl").write_text(PLAIN)
        self.assertEqual(self.script().returncode, 0)

    def test_a_report_says_where_to_run_the_script_of_a_worker_behind_a_command(self):
        self.reduced(self.device(command=["env", "{worker}"], tools=[["sh", "-c", '! grep popcount "$0"', "{source}"]]))
        self.assertIn("sh repro.sh  # run this where the worker ran: env '{worker}'",
                      (self.folder / "found/report.md").read_text())

    def test_a_campaign_finds_the_kernel_at_fault_in_a_shared_build(self):
        seed = self.write("seed.cl", HEADER, MARKED)
        done = self.cldelta("fuzz", "-o", "night", "--count", 12, "--seeds", seed, "--no-reduce", "--json",
                            *self.failing("kill -ABRT $$"))
        findings = json.loads(done.stdout)["findings"]
        self.assertEqual({finding["verdict"] for finding in findings}, {"compiler-crash"})
        for finding in findings:
            self.assertIn("popcount", (self.folder / finding["dir"] / "reduced.cl").read_text())
            self.assertTrue((self.folder / finding["dir"] / "repro.sh").exists())


class Drivers(Chains):
    def test_a_driver_that_only_builds_is_never_launched_on(self):
        source = 'kernel void k(global int *out) { printf("ran"); *(global int *)8 = 1; }'
        flags = [*self.device(selector=self.selector("pocl"), builds_only=True), "--run-invalid"]
        self.assertEqual(self.on(flags, source)["message"], "built; nothing ran")

    def test_its_reproducer_makes_the_kernel_and_does_not_launch_it(self):
        flags = self.device(selector=f"icd:{BUILD}/lib/libsimulated.so", builds_only=True)
        seed = CHECKOUT / "seeds/volatile-atom-dec.cl"
        done = self.cldelta("reduce", seed, "-o", "found", "--no-triggers", *flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        program = (self.folder / "found/repro.c").read_text()
        self.assertIn("clCreateKernel(", program)
        self.assertNotIn("clEnqueueNDRangeKernel", program)
        self.assertEqual(self.script().returncode, 1)

    def test_a_preloaded_drm_shim_makes_it_a_compiler(self):
        library = self.folder / "libtest_noop_drm_shim.so"
        subprocess.run(["cc", "-shared", "-xc", "-", "-o", library], input=b"int shim;", check=True)
        (self.folder / "devices.toml").write_text(
            f'[[device]]\nname = "it"\nselector = "{self.selector("pocl")}"\n'
            f'environment = {{ LD_PRELOAD = "{library}" }}')
        listed = json.loads(self.cldelta("devices", "--json", "--device-file", "devices.toml").stdout)
        self.assertEqual([(it["type"], it["usable"]) for it in listed["devices"]], [("compiler", True)])


class RealTools(Chains):
    def setUp(self):
        super().setUp()
        if not TRANSLATOR or not shutil.which(CLANG) or not shutil.which("spirv-val"):
            self.skipTest("clang, llvm-spirv or spirv-val is not installed")

    def translation(self, between=()):
        return [[CLANG, "--target=spir64", "-O2", "-emit-llvm", "-c", "{options}", "{source}", "-o", "{temporary}"],
                *between, [TRANSLATOR, "--spirv-max-version=1.0", "{temporary}", "-o", "{output}"]]

    def consumer(self):
        """Debian 12's Clover takes SPIR-V, as do later versions of Rusticl."""
        for selector in ["clover", "rusticl"]:
            flags = self.device(selector=selector, tools=self.translation())
            listed = self.cldelta("devices", "--json", *flags)
            if listed.returncode == 0 and json.loads(listed.stdout)["devices"][0]["usable"]:
                return selector
        self.skipTest("no driver takes SPIR-V")

    def test_the_built_in_compilers_build_and_name_what_a_target_lacks(self):
        names = ["clang-amdgpu", "clang-nvptx", "llvm-spirv"]
        flags = [word for name in names for word in ["--device", f"compiler:{name}"]]
        self.write("plain.cl", HEADER, MARKED)
        self.write("image.cl", "", "kernel void k(write_only image2d_t out) { write_imagei(out, (int2)(0), 1); }")
        self.write("macro.cl", HEADER, "#if __OPENCL_VERSION__ < 120\n#error old\n#endif\n" + PLAIN)
        verdicts = [[device["verdict"] for device in case["devices"]]
                    for case in self.cases("plain.cl", "image.cl", "macro.cl", "--global", "1", *flags)]
        self.assertEqual(verdicts, [["ok"] * 3, ["unsupported", "unsupported", "ok"], ["ok"] * 3])

    def test_a_failure_of_llvm_comes_with_ir_that_shows_it(self):
        # A tool between the two refuses what popcount becomes.
        refuse = ["sh", "-c", f"! {CLANG.replace('clang', 'llvm-dis')} <$0 | grep 'call.*popcount' || "
                  "{ echo 'error: cannot count bits'; exit 1; }", "{temporary}"]
        self.reduced(self.device(tools=self.translation([refuse])))
        test = (self.folder / "found/repro.ll").read_text()
        self.assertRegex(test, r"; RUN: llvm-as %s -o %t\n; RUN: sh -c ")
        self.assertIn("popcount", test.split("\n\n", 1)[1])
        self.assertNotIn("kernel_arg", test)

    def test_spirv_runs_and_the_reference_judges_it(self):
        result = self.on(self.device(selector=self.consumer(), producer="llvm-spirv"))
        self.assertEqual((result["verdict"], result["judged"]), ("ok", 2))

    def test_wrong_spirv_is_found_and_its_script_shows_it(self):
        miscompile = ["sed", "-i", "s/popcount/clz/", "{source}"]
        flags = self.device(selector=self.consumer(), tools=[miscompile, *self.translation()])
        found = self.reduced(flags)
        self.assertEqual(found["verdict"], "wrong-result")
        self.assertIn("or the consumer", found["culprit"])
        done = self.script()
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("<-- wrong", done.stdout)

    def test_a_module_that_the_validator_rejects_never_reaches_the_driver(self):
        damage = ["sh", "-c", 'if grep -q popcount "$0"; then truncate -s -4 "$1"; fi', "{source}", "{output}"]
        result = self.on(self.device(selector=self.consumer(), tools=[*self.translation(), damage]))
        self.assertEqual(result["verdict"], "build-failure")
        self.assertRegex(result["message"], "(?s)^spirv-val failed.*the driver never got the module")

    def test_a_driver_without_spirv_is_refused(self):
        if not shutil.which("oclgrind"):
            self.skipTest("Oclgrind is not installed")
        flags = self.device(selector="oclgrind", producer="llvm-spirv")
        done = self.cldelta("check", self.write("k.cl", HEADER, PLAIN), *flags)
        self.assertEqual(done.returncode, 2)
        self.assertIn("takes no SPIR-V", done.stderr)


if __name__ == "__main__":
    main()
