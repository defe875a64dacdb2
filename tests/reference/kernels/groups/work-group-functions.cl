// A vote says true with any value but 0.
/* cldelta
global = [2, 2]
local = [2, 2]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
[expect]
out = [1200, 1200, 1201, 1203]
*/
kernel void k(global int *out) {
  int i = get_local_linear_id();
  int any = work_group_any(i == 3);
  int sum = work_group_scan_exclusive_add(i) * work_group_reduce_mul(1) +
            100 * work_group_broadcast(i, 0, 1);
  out[i] = sum + (any && !work_group_all(i) ? 1000 : 0);
}
