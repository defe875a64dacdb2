"""C11's atomic functions, alone and contended, in global and in local memory."""
from case_text import PRAGMAS, case_text

WIDE_ATOMICS = ["cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"]
RELAXED = "memory_order_relaxed, memory_scope_work_group"
FORMS = {"relaxed": ("_explicit", ", " + RELAXED), "ordered": ("", "")}


def case(name, scalar, space, statements):
    """Each statement has an object `a` for each work-item, `all` for all of them, and `x`."""
    rows = len(statements)
    body = "".join(f"  a = own + {9 * n} + i, all = own + {9 * n + 8};\n  out[{8 * n} + i] = {statement};\n"
                   for n, statement in enumerate(statements))
    source = (f"kernel void k(global atomic_{scalar} *objects, global {scalar} *out, global {scalar} *after) {{\n"
              f"  int i = get_local_id(0);\n  {scalar} x = ({scalar})(37 * i % 11 - 3) / 2, expected;\n" +
              (f"  local atomic_{scalar} own[{9 * rows}];\n" if space == "local" else f"  global atomic_{scalar} *own = objects;\n") +
              f"  {space} atomic_{scalar} *a, *all;\n"
              f"  for (int n = i; n < {9 * rows}; n += 8) atomic_init(own + n, n % 5);\n"
              f"  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n{body}"
              f"  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n"
              f"  for (int n = i; n < {9 * rows}; n += 8) after[n] = atomic_load_explicit(own + n, {RELAXED});\n}}")
    buffers = dict.fromkeys(("objects", "out", "after"), f"{{ count = {9 * rows} }}")
    extensions = PRAGMAS.get(scalar, []) + (WIDE_ATOMICS if scalar in ("long", "ulong", "double") else [])
    return f"atomic-{name}-{space}-{scalar}", case_text("global = [8]\nlocal = [8]", buffers, source, extensions)


def cases():
    for scalar in ("int", "uint", "long", "ulong", "float", "double"):
        for space in ("global", "local"):
            for form, (suffix, rest) in FORMS.items():
                failure = ", memory_order_relaxed" if suffix else ""
                yield case(f"{form}-access", scalar, space, [
                    f"atomic_load{suffix}(a{rest})", f"(atomic_store{suffix}(a, x{rest}), x)", f"atomic_exchange{suffix}(a, x{rest})",
                    f"(expected = i % 3, atomic_compare_exchange_strong{suffix}(a, &expected, x{failure}{rest}) ? 100 : expected)"])
                operations = ["add", "sub", "min", "max"] + ([] if scalar in ("float", "double") else ["and", "or", "xor"])
                yield case(f"{form}-fetch", scalar, space, [
                    f"(atomic_fetch_{name}{suffix}(all, x{rest}), atomic_fetch_{name}{suffix}(a, x{rest}))" for name in operations])
    yield "atomic-flag", case_text("global = [8]", {"flags": "{ count = 8 }", "out": "{ count = 8 }"}, f"""\
kernel void k(global atomic_flag *flags, global int *out) {{
  global atomic_flag *own = flags + get_global_id(0);
  int first = atomic_flag_test_and_set_explicit(own, {RELAXED});
  int second = atomic_flag_test_and_set_explicit(own, {RELAXED});
  atomic_flag_clear_explicit(own, {RELAXED});
  out[get_global_id(0)] = first + 2 * second;
}}""")
    yield "atomic-weak-retried", case_text("global = [8]\nlocal = [8]", {"sum": "[1]"}, f"""\
kernel void k(global atomic_int *sum) {{
  int old = 0, i = get_global_id(0);
  while (!atomic_compare_exchange_weak_explicit(sum, &old, old + i, memory_order_relaxed, {RELAXED})) {{}}
}}""")
