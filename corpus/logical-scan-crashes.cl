/* cldelta
version = 3
global = [1]
local = [1]
expect_sub_groups = { size = 8 }

[args]
out = { count = 1 }

[expect]
out = ["any"]
*/
// The bug: The compiler crashes on a scan with `logical_xor`.
// Room for doubt: It was seen under drm-shim, and not on the hardware.
kernel void k(global int *out) {
  *out = sub_group_non_uniform_scan_inclusive_logical_xor(1);
}
