// sub-groups-by-rows: yes
/* cldelta
global = [3, 2]
local = [3, 2]
options = "-cl-std=CL3.0"
[args]
out = { count = 6 }
[expect]
out = [300, 301, 302, 310, 311, 312]
*/
kernel void k(global int *out) {
  out[get_local_linear_id()] =
      100 * get_sub_group_size() + 10 * get_sub_group_id() + get_sub_group_local_id();
}
