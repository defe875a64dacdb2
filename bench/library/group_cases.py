"""The functions of work-groups and sub-groups. Each case stores many of them, for one type."""
import random

from case_text import FLOATS, INTEGERS, PRAGMAS, case_text

ITEMS = 64
WIDE = INTEGERS[4:] + FLOATS
FOLDS = ["reduce", "scan_inclusive", "scan_exclusive"]
MASKS = ["eq", "ge", "gt", "le", "lt"]


def case(name, scalar, values, condition="1", lanes="", launch=f"global = [{ITEMS}]\nlocal = [32]"):
    """`x` is a work-item's input, `small` one whose products fit, and `lane` its place."""
    draw = random.Random(name + scalar)
    count = ITEMS * int(lanes or 1)
    inputs = [draw.randint(0 if scalar[0] == "u" else -120, 120) for _ in range(count)]
    if scalar in FLOATS:
        inputs = [value / 7 for value in inputs]
    kind = scalar + lanes
    lane = "get_local_id(0)" if name.startswith("workgroup") else "get_sub_group_local_id()"
    stores = "".join(f"    out[{n * ITEMS} + i] = {value};\n" for n, value in enumerate(values))
    source = (f"kernel void k(global const {kind} *in, global {kind} *out) {{\n"
              f"  uint i = get_global_id(0) + get_global_id(1) * get_global_size(0), lane = {lane};\n"
              f"  {kind} x = in[i], small = ({scalar})(i % 9 ? 1 : 3);\n"
              f"  if ({condition}) {{\n{stores}  }}\n}}")
    return f"{name}-{kind}", case_text(launch, {"in": inputs, "out": f"{{ count = {len(values) * ITEMS} }}"},
                                       source, PRAGMAS.get(scalar, []))


def folds(prefix, scalar, operations, kinds=FOLDS, rest=""):
    return [f"{prefix}_{fold}_{operation}({'small' if operation == 'mul' else 'x'}{rest})"
            for operation in operations for fold in kinds
            if scalar in INTEGERS or operation not in ("and", "or", "xor")]


def cases_of_type(scalar):
    core, every = ["add", "min", "max"], ["add", "mul", "min", "max", "and", "or", "xor"]
    if scalar in WIDE:
        yield case("workgroup-core", scalar, folds("work_group", scalar, core) + ["work_group_broadcast(x, 5)"])
        yield case("workgroup-arithmetic", scalar, folds("work_group", scalar, every[1:2] + every[4:]))
    yield case("subgroup-core", scalar, folds("sub_group", scalar, core) + ["sub_group_broadcast(x, 1)"])
    yield case("subgroup-arithmetic", scalar, folds("sub_group_non_uniform", scalar, every), "i % 5")
    yield case("subgroup-clustered", scalar, folds("sub_group_clustered", scalar, every, ["reduce"], ", 4"), "i % 5")
    yield case("subgroup-shuffle", scalar, ["sub_group_shuffle(x, lane * 3 % 4)", "sub_group_shuffle_xor(x, 3)"])
    yield case("subgroup-relative", scalar, ["sub_group_shuffle_up(x, 1)", "sub_group_shuffle_down(x, 2)"])
    yield case("subgroup-rotate", scalar, ["sub_group_rotate(x, 3)", "sub_group_clustered_rotate(x, 1, 4)"])
    yield case("subgroup-broadcast", scalar, ["sub_group_broadcast_first(x)", "sub_group_non_uniform_broadcast(x, 1)"], "lane % 4")
    yield case("subgroup-equal", scalar, [f"!sub_group_non_uniform_all_equal({value})" for value in ("x", f"({scalar})3")], "i % 5")
    yield case("subgroup-vectors", scalar, ["sub_group_broadcast(x, 1)"], lanes="4")
    for lanes in ("", "4") if scalar in INTEGERS[:6] + ["float"] else ("",):
        yield case("intel-shuffle", scalar, ["intel_sub_group_shuffle(x, lane * 3 % 4)", "intel_sub_group_shuffle_xor(x, 3)",
                                             "intel_sub_group_shuffle_up(small, x, 2)", "intel_sub_group_shuffle_down(x, small, 3)"], lanes=lanes)


def block_case(scalar, suffix):
    moves = "".join(f"  intel_sub_group_block_write{suffix}{n}(out + {64 * int(n or 1)} + first * {n or 1},\n"
                    f"      intel_sub_group_block_read{suffix}{n}(in + first * {n or 1}) + ({scalar})lane);\n"
                    for n in ("", "2", "4", "8"))
    source = (f"__attribute__((intel_reqd_sub_group_size(16)))\nkernel void k(global const {scalar} *in, global {scalar} *out) {{\n"
              f"  uint lane = get_sub_group_local_id(), first = get_global_id(0) - lane;\n{moves}}}")
    return f"intel-block-{scalar}", case_text("global = [64]\nlocal = [32]", {"in": "{ count = 512, range = [0, 1] }", "out": "{ count = 1024 }"}, source)


def cases():
    for scalar in INTEGERS + FLOATS:
        yield from cases_of_type(scalar)
    for scalar, suffix in (("uint", ""), ("uchar", "_uc"), ("ushort", "_us"), ("ulong", "_ul")):
        yield block_case(scalar, suffix)
    tests = ("x > 100", "x > -110")
    logical = [f"logical_{name}" for name in ("and", "or", "xor")]
    for group in ("work_group", "sub_group"):
        yield case(group.replace("_", "") + "-votes", "int", [f"!{group}_{vote}({test})" for vote in ("all", "any") for test in tests])
    yield case("workgroup-logical", "int", ["!" + call.replace("(x)", "(x > 0)") for call in folds("work_group", "int", logical)])
    yield case("subgroup-logical", "int", ["!" + call.replace("(x)", "(x > 0)") for call in folds("sub_group_non_uniform", "int", logical)], "i % 5")
    yield case("subgroup-clustered-logical", "int", [f"!sub_group_clustered_reduce_{name}(x > 0, 2)" for name in logical])
    yield case("subgroup-active-votes", "int", ["!sub_group_elect()"] + [f"!sub_group_non_uniform_{vote}({test})" for vote in ("all", "any") for test in tests], "i % 3")
    ballot = "sub_group_ballot(x > 0)"
    yield case("subgroup-ballot", "int", [ballot + ".x", f"!sub_group_inverse_ballot({ballot})", f"!sub_group_ballot_bit_extract({ballot}, 2)"] +
               [f"sub_group_ballot_{name}({ballot})" for name in ("bit_count", "inclusive_scan", "exclusive_scan", "find_lsb", "find_msb")] +
               [f"get_sub_group_{mask}_mask().x" for mask in MASKS], "i % 5")
    queries = [f"get_{name}()" for name in ("sub_group_size", "max_sub_group_size", "num_sub_groups", "enqueued_num_sub_groups", "sub_group_id", "sub_group_local_id")]
    for shape, launch in (("line", "global = [64]\nlocal = [32]"), ("odd", "global = [60]\nlocal = [20]"), ("tile", "global = [16, 4]\nlocal = [8, 2]"),
                          ("non-uniform", "global = [61]\nlocal = [24]")):
        yield case(f"subgroup-queries-{shape}", "int", queries + ["sub_group_scan_inclusive_add(x)"], launch=launch)
    yield case("workgroup-non-uniform", "int", ["get_local_size(0)", "get_enqueued_local_size(1)", "get_num_groups(0)", "get_local_linear_id()", "get_global_linear_id()"],
               launch="global = [7, 9]\nlocal = [4, 2]")
