/* cldelta
version = 3
global = [4]
local = [4]
expect_sub_groups = { size = 16 }

[args]
out = { count = 4 }

[expect]
out = ["any", 0, "any", 0]
*/
// The bug: The inclusive scan with `logical_xor` gives wrong values.
kernel void k(global int *out) {
  out[get_global_id(0)] = sub_group_non_uniform_scan_inclusive_logical_xor(1);
}
