"""Holds what the release installed, and its script's arguments. usage: installed_test.py BUILD"""
from program import APPLICATION, ProgramTest, main

# Notes its flags, and runs the job at once: each task of an array in turn.
SBATCH = """tasks=0
while case $1 in --*) ;; *) false ;; esac; do
  echo "$1" >>sbatch-flags
  case $1 in --array=0-*) tasks=${1#*-*-*-} array=yes ;; esac
  shift
done
for task in $(seq 0 "$tasks"); do
  env ${array:+SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_MAX=$tasks} \\
    "$@" >&2 || exit
done
echo 41"""


class Installed(ProgramTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.program.folder / "prefix"
        # With a component, the manifest of the user's own installation is left alone.
        done = self.program.start(["cmake", "--install", self.program.build, "--prefix", self.prefix,
                                   "--component", "Unspecified"])
        self.assertEqual(done.returncode, 0, done.stderr)
        self.program.path = self.prefix / "bin/cldelta"
        self.script = self.prefix / "share/cldelta/slurm-campaign"

    def test_the_program_finds_its_worker_and_its_layer(self):
        for name in ("bin/cldelta-worker", "share/man/man1/cldelta.1", "share/doc/cldelta/README.md"):
            self.assertTrue((self.prefix / name).is_file(), name)
        self.program.json("check inputs/wrong.cl", 1)
        self.program.json("export inputs/ok.cl --format c -o repro.c")
        done = self.program.run("capture -o captured -- " + APPLICATION)
        self.assertTrue((self.program.folder / "captured/0001-k.cl").exists(), done.stderr)

    def test_slurm_campaign_runs_shards_and_merges_them(self):
        self.program.put_on_path("sbatch", SBATCH)
        done = self.program.start([self.script, "2", "a night", "--count", "2", "--no-reduce"],
                                  CLDELTA=str(self.program.path), CORES="3")
        self.assertEqual(done.returncode, 0, done.stderr)
        night = self.program.folder / "a night"
        self.assertLessEqual({"--array=0-1", "--cpus-per-task=3", f"--output={night}/shard-%a.log",
                              "--dependency=afterany:41", f"--output={night}/merge.log"},
                             set((self.program.folder / "sbatch-flags").read_text().splitlines()))
        for name, tests in (("shard-0", 2), ("shard-1", 2), ("all", 4)):
            self.assertEqual(self.program.json(f"report 'a night/{name}'")["tests"], tests)

    def test_slurm_campaign_refuses_bad_arguments(self):
        self.program.put_on_path("sbatch", "exit 1")
        for words in ([], ["2"], ["0", "night"], ["night", "2"]):
            self.assertEqual(self.program.start([self.script, *words]).returncode, 2, words)


main()
