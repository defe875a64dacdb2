"""What each command does to the files that are in its way. usage: outputs_test.py BUILD [TEST...]"""
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "release"))
import program

NOTES = "my own notes\n"
REDUCE = "reduce --device none"
# Invalid, so that it is reduced without a device.
RACE = """/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
kernel void k(global int *out) {
  int kept = popcount(out[1]);
  out[0] = get_global_id(0) + kept;
}
"""
WITH_HEADER = """/* cldelta
global = [1]
[args]
out = { file = "in.bin" }
*/
#include "value.h"
kernel void k(global int *out) { out[0] = VALUE; }
"""


def with_data(count, statement="out[i] = i * i * 2654435761u"):
    return f"""/* cldelta
global = [{count}]
[args]
out = {{ count = {count} }}
data = {{ file = "noise.bin" }}
*/
kernel void k(global uint *out, global const uint *data) {{
  uint i = get_global_id(0);
  {statement};
}}
"""


class OutputTest(program.ProgramTest):
    def path(self, name):
        return self.program.folder / name

    def write(self, name, contents):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def read(self, name):
        return self.path(name).read_text()

    def files(self, folder="."):
        return {str(path.relative_to(self.path(folder))): path.read_bytes() if path.is_file() else None
                for path in self.path(folder).rglob("*") if "cache" not in path.parts[-4:]}

    def succeed(self, line, status=0):
        done = self.program.run(line)
        self.assertEqual(done.returncode, status, f"{line}\n{done.stdout}{done.stderr}")
        return done

    def assert_refused(self, line, phrase):
        """With nothing changed."""
        before = self.files()
        self.assertIn(phrase, self.succeed(line, 2).stderr)
        after = self.files()
        self.assertEqual([name for name in {*before, *after} if before.get(name, 0) != after.get(name, 0)], [])

    def assert_nothing_kept(self):
        self.assertEqual([name for name in self.files() if "kept-" in name], [])


class Inputs(OutputTest):
    def setUp(self):
        super().setUp()
        self.write("k.cl", WITH_HEADER)
        self.write("value.h", "#define VALUE 3\n")
        self.write("in.bin", b"1234")

    def test_no_file_of_a_case_is_replaced(self):
        self.path("soft").symlink_to("value.h")
        os.link(self.path("in.bin"), self.path("hard"))
        for name in ("k.cl", "value.h", "in.bin", "soft", "hard", "inputs/../k.cl"):
            for line in ("export k.cl --format c -o", "check k.cl --device none --save"):
                with self.subTest(line=line, name=name):
                    self.assert_refused(f"{line} {name}", "which is an input")

    def test_the_kernel_of_a_sim_file_is_not_replaced(self):
        self.write("one.cl", "kernel void k(global int *out) { out[0] = 1; }\n")
        self.write("one.sim", "one.cl\nk\n1 1 1\n1 1 1\n<size=4 fill=0>\n")
        self.assert_refused("export one.sim --format piglit -o one.cl", "which is an input")
        self.assert_refused("check one.sim --device none --save one.cl", "which is an input")

    def test_junit_replaces_nothing_of_the_corpus(self):
        regress = "regress --device none --junit"
        self.assert_refused(f"{regress} value.h k.cl", "which is an input")
        self.assert_refused(f"{regress} inputs/ok.cl k.cl", "names a case")
        self.assert_refused(f"{regress} stored/corpus/piglit.status.json stored/corpus", "the status")
        self.assert_refused(f"{regress} inputs/devices.toml k.cl --device-file inputs/devices.toml",
                            "which is an input")

    def test_reduce_replaces_no_header(self):
        self.write("repro.c", "#define UNUSED\n")
        self.write("race.cl", RACE + '#include "repro.c"\n')
        self.assert_refused(f"{REDUCE} race.cl -o .", "which is an input")

    def test_generate_replaces_no_seed(self):
        self.assert_refused("generate -o stored/generated --count 1 --random-seed 1 --seeds stored/generated",
                            "which is an input")


class Strangers(OutputTest):
    def test_a_file_in_the_way_is_kept_and_told_of(self):
        self.write("race.cl", RACE)
        for line, name in (("export inputs/ok.cl --format c -o a.c", "a.c"),
                           ("export inputs/ok.cl --format pyopencl -o a.py", "a.py"),
                           ("export inputs/ok.cl --format piglit -o a.cl", "a.cl"),
                           ("check inputs/ok.cl --device none --save b.cl", "b.cl"),
                           ("regress inputs/ok.cl --device none --junit a.xml", "a.xml"),
                           ("generate -o made --count 1", "made/variant-0-000000.cl"),
                           ("report stored/night", "stored/night/report.html"),
                           ("merge stored/night -o all", "all/report.html"),
                           ("fuzz -o night --count 1 --no-reduce", "night/report.html"),
                           *((f"{REDUCE} race.cl -o out-{name}", f"out-{name}/{name}")
                             for name in ("reduced.cl", "report.md", "repro.c", "finding.json"))):
            with self.subTest(line):
                self.write(name, NOTES)
                kept = ".kept-1".join(os.path.splitext(name))
                self.assertIn(f"is kept as {kept}", self.succeed(line).stderr)
                self.assertEqual(self.read(kept), NOTES)
                self.assertNotEqual(self.read(name), NOTES)
                self.assertNotIn("is kept", self.succeed(line).stderr)

    def test_a_case_that_a_person_wrote_is_kept_each_time(self):
        for number in (1, 2):
            text = f"/* cldelta\nversion = 1\nglobal = [{number}] # mine\n*/\nkernel void k(void) {{}}\n"
            self.write("mine.cl", text)
            self.succeed("check inputs/ok.cl --device none --save mine.cl")
            self.assertEqual(self.read(f"mine.kept-{number}.cl"), text)

    def test_update_keeps_json_that_is_no_status(self):
        self.write("inputs/ok.status.json", '{"version": 1, "owner": "me"}')
        self.succeed("regress inputs/ok.cl --update")
        self.assertIn("owner", self.read("inputs/ok.status.kept-1.json"))

    def test_what_the_first_release_wrote_is_replaced(self):
        self.succeed("reduce inputs/wrong.cl -o stored/wrong")
        self.succeed("export inputs/ok.cl --format c -o stored/crash/repro.c")
        self.succeed("check inputs/ok.cl --device none --save stored/cases/pointers.cl")
        self.succeed("check inputs/ok.cl --device none --save stored/cases/build-only.cl")
        self.succeed("regress stored/corpus --update", 1)
        self.write("empty", "")
        self.succeed("export inputs/ok.cl --format c -o empty")
        self.assert_nothing_kept()

    def test_stdout_can_be_the_file(self):
        self.assertIn("int main", self.succeed("export inputs/ok.cl --format c -o /dev/stdout").stdout)


class EarlierResults(OutputTest):
    def setUp(self):
        super().setUp()
        self.write("race.cl", RACE)
        self.succeed(f"{REDUCE} race.cl -o out")
        self.result = self.files("out")

    def test_a_mistyped_test_changes_nothing(self):
        self.assert_refused(f"{REDUCE} race.cl -o out --test 'gerp -q popcount'", "--test rejects")
        self.assert_refused(f"{REDUCE} race.cl -o new --test 'gerp -q popcount'", "--test rejects")

    def test_a_run_that_is_cut_short_stands_beside_it(self):
        self.assertEqual(self.program.json(f"{REDUCE} race.cl -o out --for 1ms")["dir"], "out/unfinished")
        self.assertIn("popcount", self.read("out/unfinished/reduced.cl"))
        self.assertEqual({name: self.files("out")[name] for name in self.result}, self.result)
        self.succeed(f"{REDUCE} race.cl -o out")
        self.assertEqual(self.files("out"), self.result)

    def test_a_larger_result_takes_its_place_and_keeps_it(self):
        self.succeed(f"{REDUCE} race.cl -o out --test 'grep -q popcount'")
        self.assertIn("popcount", self.read("out/reduced.cl"))
        self.assertEqual(self.files("out/kept-1"), self.result)

    def test_a_file_for_a_folder_leaves_nothing_behind(self):
        self.assert_refused(f"{REDUCE} race.cl -o inputs/ok.cl", "Not a directory")


class SideFiles(OutputTest):
    def test_another_cases_side_file_is_left_alone(self):
        self.write("noise.bin", os.urandom(1 << 16))
        self.write("k.cl", with_data(1))
        self.write("out/k.data.bin", NOTES)
        for _ in range(2):
            self.assertEqual(self.program.json("import k.cl -o out")["cases"][0]["file"], "out/k.cl")
        self.assertEqual(self.read("out/k.data.bin"), NOTES)
        self.succeed("check out/k.cl --device none")

    def test_they_go_with_their_case_unless_a_copy_names_them(self):
        def save(data):
            self.write("noise.bin", data)
            self.succeed("check k.cl --device none --save out/a.cl")
            return {name: held for name, held in self.files("out").items() if name.endswith(".bin")}

        self.write("k.cl", with_data(1))
        first, second, third = (os.urandom(1 << 16) for _ in range(3))
        save(first)
        self.assertEqual(save(second), {"a.data.bin": second})
        shutil.copy(self.path("out/a.cl"), self.path("out/copy.cl"))
        self.assertEqual(save(third), {"a.data.bin": second, "a.data.2.bin": third})
        self.assertEqual(save(b"1234"), {"a.data.bin": second})

    def test_a_corpus_reads_the_large_case_that_it_wrote(self):
        self.write("noise.bin", b"1234")
        self.write("k.cl", with_data(7_000_000))
        effects = [case["effect"] for case in self.program.json("corpus add k.cl")["cases"]]
        self.assertEqual(effects, ["added"])
        self.assertLess(self.path("corpus/k.cl").stat().st_size, 1000)
        self.assertEqual(self.program.json("regress --device none")["results"][0]["status"], "passing")

    def test_a_large_finding_goes_from_reduce_to_a_corpus_once(self):
        self.write("noise.bin", os.urandom(1 << 20))
        # It reads both ends, so cropping cannot make the buffer smaller.
        both_ends = "((global uchar *)data)[i] & ((global uchar *)data)[(1 << 20) - 1]"
        self.write("k.cl", with_data(1, f"out[i] = hadd({both_ends} & 0, 2)"))
        self.succeed("reduce k.cl -o out --for 1ms")
        self.assertLess(self.path("out/report.md").stat().st_size, 10_000)
        self.assertEqual(self.files("out")["reduced.data.bin"], self.files()["noise.bin"])
        self.succeed("check out/reduced.cl", 1)
        for effect in ("added", "duplicate"):
            self.assertEqual(self.program.json("corpus add out --keep-similar")["cases"][0]["effect"], effect)
        self.assertEqual(self.program.json("regress")["results"][0]["status"], "still-failing")

    def test_a_large_finding_comes_out_of_the_store_with_its_side_file(self):
        self.write("noise.bin", os.urandom(1 << 20))
        self.write("k.cl", with_data(1, "out[i] = hadd((int)data[i] & 0, 2)"))
        self.succeed("fuzz -o night --seeds k.cl --count 1 --no-reduce")
        shutil.rmtree(self.path("night/findings"))
        folder = self.program.json("merge night -o all")["findings"][0]["dir"]
        self.assertEqual(self.files(folder)["reduced.data.bin"], self.files()["noise.bin"])
        self.succeed(f"check {folder}/reduced.cl", 1)

    def test_a_case_that_does_not_compile_takes_its_side_file_along(self):
        self.write("noise.bin", os.urandom(1 << 16))
        self.write("k.cl", with_data(1, "out[i] = MISSING"))
        self.succeed("check k.cl --device none --save out/a.cl", 3)
        self.succeed("check out/a.cl --device none --options -DMISSING=1")


class Campaigns(OutputTest):
    def test_an_emptied_store_is_not_taken_for_a_new_one(self):
        findings = self.files("stored/night/findings")
        self.write("stored/night/campaign.sqlite", "")
        self.write("stored/night/campaign.lock", "")
        for line in ("report stored/night", "merge stored/night -o all", "fuzz -o stored/night --count 1"):
            self.assert_refused(line, "campaign.sqlite is empty")
        self.assertEqual(len(self.program.json("corpus add stored/night")["cases"]), 4)

        self.path("stored/night/campaign.sqlite").unlink()
        self.assertIn("findings.kept-1", self.succeed("fuzz -o stored/night --count 1 --no-reduce").stderr)
        self.assertEqual(self.files("stored/night/findings.kept-1"), findings)

    def test_corpus_add_reads_the_store(self):
        self.succeed("corpus add stored/night --to from-folders")
        shutil.rmtree(next(self.path("stored/night/findings").iterdir()))
        self.succeed("corpus add stored/night --to from-both")
        shutil.rmtree(self.path("stored/night/findings"))
        self.succeed("corpus add stored/night --to from-store")
        self.assertEqual(len(self.files("from-folders")), 8)
        self.assertEqual(self.files("from-both"), self.files("from-folders"))
        self.assertEqual(self.files("from-store"), self.files("from-folders"))

    def test_another_programs_database_is_left_alone(self):
        self.write("night/campaign.lock", "")
        self.path("night/findings").mkdir()
        with closing(sqlite3.connect(self.path("night/campaign.sqlite"))) as database:
            database.execute("CREATE TABLE voters (name TEXT)")
        self.assert_refused("fuzz -o night --count 1", "another program's")


class Surroundings(OutputTest):
    def run_without_privilege(self, *words):
        """Root would read and write whatever the permissions say."""
        plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
        return self.program.start([*(plain if os.geteuid() == 0 else []), self.program.path, *words])

    def test_an_unreadable_subfolder_is_one_error(self):
        for name in ("a.cl", "locked/b.cl", "z/c.cl"):
            self.write(f"all/{name}", self.read("inputs/ok.cl"))
        self.path("all/locked").chmod(0)
        self.addCleanup(self.path("all/locked").chmod, 0o755)
        for command in ("check", "regress"):
            done = self.run_without_privilege(command, "all", "--device", "none", "--json")
            self.assertEqual(done.returncode, 2)
            self.assertIn("all/locked: Permission denied", done.stderr)
            self.assertIn('"all/z/c.cl"', done.stdout)

    def test_a_folder_that_cannot_be_written_is_told_before_the_work(self):
        self.path("inputs").chmod(0o555)
        self.addCleanup(self.path("inputs").chmod, 0o755)
        done = self.run_without_privilege("reduce", "inputs/wrong.cl", "-o", "inputs/out")
        self.assertEqual((done.returncode, done.stderr), (2, "cldelta: cannot write in inputs: Permission denied\n"))

    def test_a_failed_write_to_stdout_is_an_error(self):
        for line in ("check inputs/ok.cl --device none", "report stored/night", "--version",
                     "check inputs/ok.cl --device none --json", "fuzz -o night --count 1 --no-reduce"):
            for redirection in (">/dev/full", ">&-"):
                with self.subTest(line=line, redirection=redirection):
                    done = self.program.start(["sh", "-c", f'"$0" {line} {redirection}', self.program.path])
                    self.assertEqual(done.returncode, 2, done.stderr)
        self.assertEqual(self.read("night/campaign.lock"), "")

    def test_a_reports_commands_show_the_failure(self):
        self.program.put_on_path("cldelta", f'exec "{self.program.path}" "$@"')
        flags = "--device-file inputs/devices.toml --device faulty --timeout 77s"
        self.succeed(f"reduce inputs/wrong.cl -o out --no-triggers {flags}")
        night = self.program.json(f"fuzz -o night --seeds inputs/wrong.cl --count 1 --no-reduce {flags}")
        for folder in ("out", night["findings"][0]["dir"]):
            lines = self.read(f"{folder}/report.md").splitlines()
            check = next(line for line in lines if line.startswith("cldelta check"))
            self.assertIn("--timeout 77s", check)
            self.assertRegex(next(line for line in lines if line.startswith("cc ")),
                             "OCL_ICD_VENDORS=.*libsimulated")
            done = self.program.start(["sh", "-c", f"cd {folder} && {check}"])
            self.assertEqual(done.returncode, 1, done.stderr)


class Slurm(OutputTest):
    def submit(self, *flags, refusing="false", **settings):
        """What a stand-in for sbatch was asked: for each job, its GPUs, partition and words."""
        self.program.put_on_path("sbatch", f'if {refusing}; then exit 1; fi\n'
                                           'echo "${SBATCH_GRES:--} $SBATCH_PARTITION $*" >>jobs; echo 7')
        self.write("jobs", "")
        script = program.HERE.parent.parent / "scripts/slurm-campaign"
        done = self.program.start([script, "2", "night", *flags], SBATCH_GRES="gpu:1", SBATCH_PARTITION="gpu",
                                  **{"SBATCH_TIMELIMIT": "", **settings})
        self.assertEqual(done.returncode, 0, done.stderr)
        return [line.split() for line in self.read("jobs").splitlines()]

    def test_shards_ask_for_their_time(self):
        for flags, minutes in ((["--for", "8h"], 495), (["--for=1h30m"], 105), (["--for", "61"], 17),
                               (["--for", "1.5d"], 2175), (["--for", "2min500ms"], 18)):
            self.assertIn(f"--time={minutes}", self.submit(*flags)[0])
        self.assertIn("--time=4:00:00", self.submit("--for", "8h", SBATCH_TIMELIMIT="4:00:00")[0])
        self.assertNotIn("--time", " ".join(self.submit("--count", "5")[0]))

    def test_the_merge_asks_for_a_gpu_only_if_it_must(self):
        def resources(**settings):
            return [job[:2] for job in self.submit("--for", "1h", **settings)]

        self.assertEqual(resources(), [["gpu:1", "gpu"], ["-", "gpu"]])
        self.assertEqual(resources(MERGE_PARTITION="cpu"), [["gpu:1", "gpu"], ["-", "cpu"]])
        self.assertEqual(resources(refusing='[ -z "$SBATCH_GRES" ]'), [["gpu:1", "gpu"]] * 2)


program.main()
