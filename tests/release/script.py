"""A user's script: command lines that use each released flag, and reach each exit status."""
import json

from program import APPLICATION, leaves

LAUNCH = "--global 4 --local 2 --kernel k --options=-DA=1 --arg n=3 --arg 'out={count=4}'"
DEVICE = "--device simulated --jobs 2 --timeout 1m30s"
VALIDITY = "--allow data-race --allow misaligned --run-invalid --keep-hung-gpu --step-limit 100000"
GENERATOR = "--random-seed 1 --seeds inputs/wrong.cl --features switch --without atomic,goto,vector"

# Each line, with the files that it must leave. A line may use what earlier ones left.
LINES = {
    "--version": [],
    "--help": [],
    "no-such-command": [],
    f"devices --json {DEVICE}": [],
    "devices --json --device-file inputs/devices.toml -j 1": [],
    "devices --device no-such-device": [],
    "check --json inputs/ok.cl": [],
    "check --json inputs/wrong.cl inputs/crash.cl": [],
    "check --json inputs/invalid.cl --device none": [],
    "check --json inputs/invalid.cl --device none --allow signed-overflow": [],
    "check --json inputs/uninitialized.cl --device cpu": [],
    "check --json inputs/ok.cl --device none --options=-DA inputs/absent.cl": [],
    "check --json inputs/defined.cl --device-file inputs/devices.toml": [],
    "check --json cases/pointers.cl --device none --step-limit 1": [],
    f"check --json inputs/bare.cl --save saved.cl {LAUNCH} {DEVICE} {VALIDITY}": ["saved.cl"],
    "check inputs/ok.cl --no-such-flag": [],
    "reduce --list-passes": [],
    f"reduce --json inputs/bare.cl -o nothing --tries 1 {LAUNCH} {VALIDITY}": [],
    "reduce --json inputs/defined.cl --output bug --device-file inputs/devices.toml":
        ["bug/reduced.cl", "bug/report.md", "bug/repro.c", "bug/finding.json"],
    f"reduce --json inputs/crash.cl -o crash --no-triggers --for 5m --test 'grep -q lgamma' {DEVICE}":
        ["crash/reduced.cl"],
    f"generate --json -o variants --count 2 {GENERATOR}": ["variants/*.cl"],
    f"fuzz --json -o night --count 1 --for 5m --no-reduce --shard 0/2 --keep-hung-gpu {GENERATOR} {DEVICE}":
        ["night/report.html", "night/campaign.sqlite", "night/findings/*/reduced.cl",
         "night/findings/*/report.md", "night/findings/*/repro.c", "night/findings/*/finding.json"],
    "fuzz -o night --count 1 --no-reduce --shard 0/2 --fail-on-finding": [],
    "report --json night": [],
    "merge --json night -o all": ["all/report.html"],
    "corpus add --json bug crash": ["corpus/*.cl", "corpus/*.status.json"],
    "corpus add --json bug --to corpus --keep-similar": [],
    f"regress --json --alone --junit results.xml {DEVICE} {VALIDITY}": ["results.xml"],
    "regress --json inputs/crash.cl --update": ["inputs/crash.status.json"],
    "regress --json inputs/ok.cl inputs/devices.toml": [],
    "import --json inputs/piglit.cl -o imported --piglit-rules": ["imported/*.cl"],
    f"import --json inputs/bare.cl inputs/absent.cl -o bare {LAUNCH}": ["bare/*.cl"],
    f"export --json inputs/bare.cl --format c -o repro.c {LAUNCH} {DEVICE}": ["repro.c"],
    "export --json inputs/ok.cl --format pyopencl -o repro.py": ["repro.py"],
    "export --json inputs/ok.cl --format piglit -o test.cl": ["test.cl"],
    "capture --json -o captured --kernel 'k*' --launch 1-2 --limit 3 --max-mib 8 -- " + APPLICATION: ["captured/0001-k.cl"],
    "capture --json -o none -- sh -c 'exit 7'": [],
}

# Scripts compare these keys' values, which do not depend on the machine or on timing.
WORDS = {"verdict", "kind", "line", "reference", "status", "effect", "format", "usable", "type",
         "simulated", "exit_status", "launches", "random_seed", "finished"}
# Which keys these have depends on what a campaign happened to do.
COUNTS = (".devices[].verdicts.", ".job_seconds.")


def type_of(value):
    return {str: "text", bool: "boolean", int: "number", float: "number", tuple: "list"}[type(value)]


def answer_of(done):
    """What a script relies on: the exit status, and each key of the JSON with its type or values."""
    keys = {}
    for path, value in leaves(json.loads(done.stdout) if "--json" in done.args else {}):
        if path.startswith(COUNTS):
            path = path.rpartition(".")[0] + ".*"
        held = keys.setdefault(path, set())
        if value is not None:
            held.add(json.dumps(value) if path.rpartition(".")[2] in WORDS else type_of(value))
    return {"exit": done.returncode} | {path: " ".join(sorted(held)) for path, held in keys.items()}
