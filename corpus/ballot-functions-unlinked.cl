/* cldelta
version = 1
global = [1]
local = [1]
*/
// The bug: `sub_group_broadcast_first` and others of `cl_khr_subgroup_ballot` do not link.
kernel void k(void) {
  sub_group_broadcast_first(0);
}
