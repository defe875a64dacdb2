"""Holds the released commands, flags, exit statuses and JSON. usage: commands_test.py BUILD"""
import script
from program import ProgramTest, main


class Commands(ProgramTest):
    def test_each_command_takes_its_flags(self):
        for command, flags in self.program.read_json("stored/flags.json").items():
            with self.subTest(command):
                done = self.program.run(f"{command} {flags}")
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertEqual(self.program.run(f"{command} --no-such-flag {flags}").returncode, 2)

    def test_a_script_gets_the_same_answers(self):
        answers = self.program.read_json("stored/answers.json")
        self.assertEqual(list(answers), list(script.LINES))
        for line, files in script.LINES.items():
            with self.subTest(line):
                done = self.program.run(line)
                self.assertEqual(done.returncode, answers[line]["exit"], done.stderr)
                today = script.answer_of(done)
                self.assertEqual({key: today.get(key) for key in answers[line]}, answers[line])
                for pattern in files:
                    self.assertTrue(any(self.program.folder.glob(pattern)), pattern)


main()
