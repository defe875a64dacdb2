#!/usr/bin/env python3
"""Checks cases with and without -cl-fast-relaxed-math, to score the bound for unsafe math.

    bench/builtins/fast_math.py CLDELTA DEVICE [-cl-OPTION...] FILE_OR_FOLDER...

Takes the cases that mention float, double or half. Lists each case that is blamed or implausible
only with the option: either the driver has a bug there, or the bound is too tight. Exits 1 if
there is one.
"""
import collections
import json
import pathlib
import re
import subprocess
import sys
import tempfile


def with_options(text, options):
    """The case without its [expect], which holds only for its own options."""
    text = re.sub(r"^\[expect\].*?(?=\*/)", "", text, count=1, flags=re.S | re.M)
    text, count = re.subn(r'^options *= *"', f'options = "{options} ', text, count=1, flags=re.M)
    return text if count else text.replace("/* cldelta", f'/* cldelta\noptions = "{options}"', 1)


def check(cldelta, device, files):
    """The device's answer for each file that could be read, by name."""
    if not files:
        return {}
    done = subprocess.run([cldelta, "check", "--json", "--device", device, *files],
                          capture_output=True, text=True)
    if not done.stdout:
        sys.exit(done.stderr)
    return {pathlib.Path(case["file"]).name: (case["devices"] or [case])[0]
            for case in json.loads(done.stdout)["cases"]}


def outcome(answer):
    return "implausible" if "sets no bound" in answer.get("message", "") else answer["verdict"]


def main(cldelta, device, *words):
    options = " ".join(["-cl-fast-relaxed-math", *(word for word in words if word.startswith("-cl-"))])
    paths = [word for word in words if not word.startswith("-cl-")]
    files = [file for path in map(pathlib.Path, paths)
             for file in (sorted(path.glob("*.cl")) if path.is_dir() else [path])]
    originals = {}
    with tempfile.TemporaryDirectory() as folder:
        for number, file in enumerate(files):
            text = file.read_text()
            if "/* cldelta" in text and re.search(r"\b(float|double|half)\d*\b", text.split("*/", 1)[1]):
                originals[f"{number}.cl"] = file
                pathlib.Path(folder, f"{number}.cl").write_text(with_options(text, options))
        fast = check(cldelta, device, [pathlib.Path(folder, name) for name in originals])
    counts = collections.Counter()
    suspects = 0
    for name, answer in fast.items():
        label = outcome(answer)
        if label in ("wrong-result", "implausible"):
            plain = check(cldelta, device, [originals[name]])[originals[name].name]
            if outcome(plain) not in ("ok", "permitted"):
                label = "fails without the option too"
            else:
                suspects += 1
                print(f"{originals[name]}: {label}: {answer['message']}")
        counts[label] += 1
    print(f"{device}: {len(fast)} cases;", ", ".join(f"{n} {label}" for label, n in counts.most_common()))
    return 1 if suspects else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 3 else __doc__)
