// Features: both arms of a feature test give the same sum.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 4 }
[expect]
out = [6, 6, 6, 6]
*/
kernel void k(global int *out) {
#ifdef __opencl_c_work_group_collective_functions
  out[get_global_id(0)] = work_group_reduce_add((int)get_local_id(0));
#else
  local int t[4]; t[get_local_id(0)] = get_local_id(0); barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] = t[0] + t[1] + t[2] + t[3];
#endif
}
