"""`--allow` in the commands that keep a kernel: reduce, fuzz and corpus."""

import json
import os

from checking import BUILD, CheckTest, main

SIMULATED = ["--device", f"icd:{BUILD}/lib/libsimulated.so", "--jobs", "1"]
HEADER = "global = [4]\n[args]\nout = { count = 4, range = [3, 5] }\nflag = { count = 1 }"
START = "kernel void k(global int *out, global int *flag) {\n  int i = get_global_id(0);\n"
# The simulated driver gets hadd wrong.
UNINITIALIZED = START + "  int unset, idle = unset * out[i];\n  out[i] = i < 9 ? hadd(out[i], 6) : idle;\n}"
RACING = START + "  flag[0] = 1;\n  out[i] = hadd(out[i], 6);\n}"
os.environ["CLDELTA_SIMULATED_FAULTS"] = "wrong-hadd"


class AllowedFaults(CheckTest):
    def json(self, *words):
        done = self.cldelta(*words, "--json")
        self.assertTrue(done.stdout, done.stderr)
        return json.loads(done.stdout) | {"text": done.stderr}

    def reduce(self, source, *flags):
        case = self.write("k.cl", HEADER, source)
        self.assertEqual(self.case(case, "--device", "none")["verdict"], "invalid")
        return self.json("reduce", case, "-o", "bug", "--allow", "harmless", "--no-triggers", *SIMULATED, *flags)

    def test_reduce_mends_a_fault_that_it_cannot_delete(self):
        reduced = self.reduce(UNINITIALIZED, "--test", "grep -q '[*].*idle\\|idle.*[*]'")
        self.assertIn("so the driver is to blame", reduced["text"])
        self.assertEqual(self.case("bug/reduced.cl", *SIMULATED)["verdict"], "wrong-result")

    def test_reduce_says_that_a_fault_is_left(self):
        reduced = self.reduce(RACING, "--test", f'{BUILD}/bin/cldelta check --device none "$1" | grep -q data-race')
        self.assertIn("invalid (data-race), and that could not be mended", reduced["text"])

    def test_fuzz_takes_such_seeds(self):
        for number, source in enumerate((UNINITIALIZED, RACING)):
            fuzz = ["fuzz", "--seeds", self.write("k.cl", HEADER, source), "--count", "4", "--no-reduce",
                    "--random-seed", "1", *SIMULATED]
            self.assertIn("it is invalid", self.cldelta(*fuzz, "-o", f"strict{number}").stderr)
            campaign = self.json(*fuzz, "-o", f"lenient{number}", "--allow", "harmless")
            self.assertGreaterEqual(campaign["tests"], 4)
            self.assertTrue(campaign["findings"])

    def test_the_corpus_remembers_what_was_allowed(self):
        self.json("corpus", "add", self.write("racing.cl", HEADER, RACING), "--allow", "harmless")
        (self.folder / "corpus/unlisted.cl").write_text((self.folder / "racing.cl").read_text())
        results = self.json("regress", *SIMULATED)["results"]
        self.assertEqual({result["file"]: result["verdict"] for result in results},
                         {"corpus/racing.cl": "wrong-result", "corpus/unlisted.cl": "invalid"})


main()
