/* cldelta
version = 1
global = [1]
local = [1]
options = "-cl-std=CL3.0"

[args]
out = { count = 1 }

[expect]
out = [0.0]
*/
// The bug: The vectorizer crashes on `work_group_broadcast` of a `half`.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *out) {
  int x = get_global_id(0);
  out[x] = work_group_broadcast((half)0.0f, x);
}
