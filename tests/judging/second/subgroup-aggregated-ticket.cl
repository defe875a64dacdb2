// Sub-Group Functions: one atomic for each sub-group, a broadcast and a scan hand out distinct slots.
// right: valid
/* cldelta
global = [6]
local = [6]
options = "-cl-std=CL3.0"
[args]
out = { count = 3 }
n = [0]
[expect]
out = { values = [1, 3, 5], unordered = true }
n = [3]
*/
kernel void k(global int *out, global int *n) {
  int keep = get_global_id(0) & 1, at = sub_group_scan_exclusive_add(keep), total = sub_group_reduce_add(keep), base = 0;
  if (get_sub_group_local_id() == 0) base = atomic_add(n, total);
  base = sub_group_broadcast(base, 0);
  if (keep) out[base + at] = get_global_id(0);
}
