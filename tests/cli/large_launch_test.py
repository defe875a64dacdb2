"""What `check` makes of a launch that is past --sample."""

from checking import BUILD, CheckTest, main

HEADER = "global = [4096]\nlocal = [16]\n[args]\nout = { count = 4096 }"
# All 256 groups take about 50,000 steps.
SAMPLE, FAR_TOO_LARGE = ("--sample", 20000), ("--sample", 1000)


def storing(value, before=""):
    return (f"kernel void k(global int *out) {{\nint me = get_global_id(0);\n{before}\n"
            f"out[me] = {value}; }}")


def wrong_in(work_item):
    """On the simulated driver, whose `hadd` gives one too many."""
    return storing(f"me == {work_item} ? hadd(me, 2) : me")


class LargeLaunch(CheckTest):
    def simulated(self, **environment):
        settings = "".join(f', {name} = "{value}"' for name, value in environment.items())
        (self.folder / "devices.toml").write_text(
            f'[[device]]\nname = "planted"\nselector = "icd:{BUILD}/lib/libsimulated.so"\n'
            f'environment = {{ CLDELTA_SIMULATED_FAULTS = "simple"{settings} }}\n')
        return "--device-file", "devices.toml", "--device", "planted"

    def check(self, source, *words, header=HEADER):
        return self.case(self.write("k.cl", header, source), *words)

    def test_a_pass_says_what_share_was_judged(self):
        for device in ("none", self.selector("pocl")):
            case = self.check(storing("me * 3"), "--device", device, *SAMPLE)
            groups = case["sample"]["groups"]
            self.assertEqual((case["verdict"], case["reference"], case["sample"]["of"]),
                             ("ok", "limit", 256))
            self.assertLess(groups, 32)
            self.assertEqual(case["judged"], 16 * groups)
            self.assertIn(f"(only a sample, {groups} of 256 work-groups", case["text"])
            self.assertIn("races with them are unchecked", case["text"])

    def test_a_step_limit_alone_takes_no_sample(self):
        case = self.check(storing("me * 3"), "--device", "none", "--step-limit", 20000)
        self.assertEqual((case["verdict"], case["sample"]), ("undecided", None))

    def test_a_device_is_blamed_only_once_all_groups_have_run(self):
        case = self.check(wrong_in(4095), *self.simulated(), *SAMPLE)
        self.assertEqual((case["verdict"], case["reference"], case["judged"]),
                         ("wrong-result", "ran", 4096))
        case = self.check(wrong_in(4095), *self.simulated(), *FAR_TOO_LARGE)
        self.assertEqual(case["verdict"], "undecided")
        self.assertIn("to decide, run all work-groups with --step-limit", case["text"])

    def test_a_group_outside_the_sample_may_be_at_fault(self):
        racing = storing("me", "if (me == 0) { out[0] = 1; return; }\nif (me == 1234) out[0] = 7;")
        words = *self.simulated(), "--jobs", 1
        self.assertEqual(self.check(racing, "--device", "none", *SAMPLE)["verdict"], "ok")
        self.assertEqual(self.check(racing, *words, *SAMPLE)["invalid"]["kind"], "data-race")
        self.assertEqual(self.check(racing, *words, *FAR_TOO_LARGE)["verdict"], "undecided")

    def test_the_sample_goes_where_devices_differ(self):
        self.assertEqual(self.check(wrong_in(1234), *self.simulated(), *SAMPLE)["verdict"], "ok")
        case = self.check(wrong_in(1234), *self.simulated(), "--device", self.selector("pocl"),
                          *SAMPLE)
        self.assertEqual([device["verdict"] for device in case["devices"]], ["wrong-result", "ok"])

    def test_expect_still_judges_every_cell(self):
        header = HEADER + "\n[expect]\nout = { count = 4096, range = [0, 1] }"
        source = storing("me == 1234 ? hadd(me, me) : me")
        case = self.check(source, *self.simulated(), *SAMPLE, header=header)
        self.assertEqual(case["verdict"], "wrong-result")

    def test_a_gpu_gets_it_only_with_run_invalid(self):
        words = *self.simulated(CLDELTA_SIMULATED_TYPE="gpu"), *SAMPLE
        self.assertIn("built, and not launched", self.check(storing("me"), *words)["text"])
        self.assertEqual(self.check(storing("me"), *words, "--run-invalid")["verdict"], "ok")


main()
