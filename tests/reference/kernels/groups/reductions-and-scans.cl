// Sub-groups have four work-items in these tests.
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 24 }
[expect]
out = [10, 0, 1, 10, 1, 2, 10, 3, 3, 10, 6, 4, 26, 0, 5, 26, 5, 6, 26, 11, 7, 26, 18, 8]
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  vstore3((int3)(sub_group_reduce_add(i + 1), sub_group_scan_exclusive_add(i + 1),
                 sub_group_scan_inclusive_max(i + 1)), i, out);
}
