// cl_khr_subgroup_shuffle: a scan by in-range shuffles equals the built-in scan for every size.
// right: valid
/* cldelta
global = [11]
local = [11]
options = "-cl-std=CL3.0"
[args]
out = { count = 11 }
[expect]
out = { count = 11, fill = 1 }
*/
kernel void k(global int *out) {
  uint l = get_sub_group_local_id(); int x = 3 * get_global_id(0) + 1, s = x;
  for (uint d = 1; d < get_sub_group_size(); d *= 2) { int t = sub_group_shuffle(s, l >= d ? l - d : l); if (l >= d) s += t; }
  out[get_global_id(0)] = s == sub_group_scan_inclusive_add(x);
}
