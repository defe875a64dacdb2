// Sub-Group Functions: the first work-item's exclusive scan is the identity of the operation and type.
// right: valid
/* cldelta
global = [8]
local = [8]
options = "-cl-std=CL3.0"
[args]
out = { count = 8 }
[expect]
out = { count = 8, fill = 1 }
*/
kernel void k(global int *out) {
  int i = get_global_id(0);
  int a = sub_group_scan_exclusive_min(i); uint b = sub_group_scan_exclusive_max((uint)i);
  float c = sub_group_scan_exclusive_max((float)i); long d = sub_group_scan_exclusive_max((long)i);
  out[i] = get_sub_group_local_id() != 0 || (a == INT_MAX && b == 0 && c == -INFINITY && d == LONG_MIN);
}
