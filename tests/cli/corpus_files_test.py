"""Checks the project's corpus as files, without a driver.

usage: corpus_files_test.py SOURCE BUILD
"""
import collections
import pathlib
import re
import subprocess
import sys
import unittest

SOURCE = pathlib.Path(sys.argv[1])


def without_comments_and_spaces(text):
    return re.sub(r"//.*|\s+", "", text)


def equal_cases(texts):
    """The groups of names whose launch and code are the same."""
    names = collections.defaultdict(list)
    for name, text in texts.items():
        names[without_comments_and_spaces(text)].append(name)
    return [group for group in names.values() if len(group) > 1]


class Corpus(unittest.TestCase):
    texts = {case.stem: case.read_text() for case in sorted(SOURCE.glob("corpus/*.cl"))}

    def test_has_no_case_twice(self):
        self.assertEqual(equal_cases(self.texts), [])

    def test_a_copy_with_another_comment_would_be_noticed(self):
        name, text = next(iter(self.texts.items()))
        copy = text.replace("// The bug:", "// The bug: another.\n  //")
        self.assertEqual(equal_cases(self.texts | {"copy": copy}), [[name, "copy"]])

    def test_is_what_the_page_of_bugs_lists(self):
        listed = subprocess.check_output([SOURCE / "scripts/list-bugs"], text=True)
        self.assertTrue(listed == (SOURCE / "docs/bugs.md").read_text(), "run scripts/list-bugs >docs/bugs.md")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
