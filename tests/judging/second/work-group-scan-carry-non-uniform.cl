// Work-group Collective Functions run over the actual size of a short last group, with a carry across passes.
// right: valid
/* cldelta
global = [5]
local = [3]
options = "-cl-std=CL3.0"
[args]
out = { count = 10 }
[expect]
out = [0, 1, 3, 0, 4, 6, 7, 9, 9, 13]
*/
kernel void k(global int *out) {
  int carry = 0, x = get_global_id(0) + 1;
  for (int p = 0; p < 2; p++) {
    int s = work_group_scan_exclusive_add(x);
    out[5 * p + get_global_id(0)] = carry + s;
    carry += work_group_broadcast(s + x, get_local_size(0) - 1);
  }
}
