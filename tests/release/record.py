"""Has a released build write stored/. usage: record.py RELEASED_BUILD

The files are never recorded again with a later program: a later release gets a folder beside them.
"""
import json
import re
import shutil
import sys

import script
from program import APPLICATION, HERE, Program

STORED = HERE / "stored"


def write(name, document):
    (STORED / name).write_text(json.dumps(document, indent=1) + "\n")


def keep(program, *names):
    for name in names:
        shutil.copytree(program.folder / "stored" / name, STORED / name, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("report.html", "campaign.lock"))


def record_commands(program):
    flags = {}
    for command in re.findall(r"^  ([a-z]+) ", program.run("--help").stdout, re.M):
        text = program.run(f"{command} --help").stdout
        found = re.findall(r"^  (?:-\w \[ )?(--[a-z-]+)(?: \])?( [A-Z])?", text, re.M)
        flags[command] = " ".join(name + (" 1" if value else "") for name, value in found)
    write("flags.json", flags)
    write("answers.json", {line: script.answer_of(program.run(line)) for line in script.LINES})


def record_cases(program):
    (program.folder / "stored/cases").mkdir(exist_ok=True)
    for file in HERE.glob("cases/*.cl"):
        program.json(f"check cases/{file.name} --save stored/cases/{file.name}")
    program.json("generate -o stored/generated --count 1 --random-seed 1 --seeds inputs/ok.cl")
    program.json("export cases/pointers.cl --format c -o repro.c")
    program.run("capture -o stored/captured -- " + APPLICATION)
    keep(program, "cases", "generated", "captured")


def record_corpus(program):
    program.json("reduce inputs/wrong.cl -o stored/wrong")
    program.json("reduce inputs/crash.cl -o stored/crash")
    program.json("corpus add stored/wrong stored/crash --to stored/corpus")
    shutil.copy(HERE / "inputs/piglit.cl", program.folder / "stored/corpus")
    # These give records with `test`, `earlier_failure` and `settings`.
    program.json("regress stored/corpus/piglit.cl --update", 1)
    program.json("regress stored/corpus/piglit.cl --update", CLDELTA_SIMULATED_FAULTS="none")
    program.json("regress stored/corpus --update --device-file inputs/devices.toml --device sound")
    results = program.json("regress stored/corpus", 1)["results"]
    write("regress.json", {"results": [
        {key: result[key] for key in ("file", "name", "status", "verdict", "recorded")}
        for result in results]})
    keep(program, "wrong", "crash", "corpus")


def record_campaign(program):
    program.json("fuzz -o stored/night --shard 1/2 --count 8 --for 40s --random-seed 1 "
                 "--without vector")
    write("report.json", program.json("report stored/night"))
    keep(program, "night")


def record_worker(program):
    del program.environment["OCL_ICD_VENDORS"]
    program.put_on_path("ssh", f"tee $$.requests | '{program.build}/bin/cldelta-worker' | tee $$.answers")
    program.json("check cases/contents.cl cases/image.cl cases/pointers.cl --device ssh:board/pocl -j 1",
                 OCL_ICD_VENDORS="/etc/OpenCL/vendors/pocl.icd", TMPDIR="/tmp")
    requests = max(program.folder.glob("*.requests"), key=lambda file: file.stat().st_size)
    shutil.copy(requests, STORED / "worker-requests.bin")
    # The worker's scratch folder gets a name of the same length that no machine has.
    (STORED / "worker-answers.bin").write_bytes(re.sub(
        rb"/tmp/cldelta-worker\.\w{6}", b"/none/cldelta-worker.XXXXX",
        requests.with_suffix(".answers").read_bytes()))


STORED.mkdir()
for record in (record_commands, record_cases, record_corpus, record_campaign, record_worker):
    record(Program(sys.argv[1]))
