// clEnqueueNDRangeKernel: with no local size the runtime chooses, and a group's sum shows its choice.
// right: open
/* cldelta
global = [12]
options = "-cl-std=CL3.0"
[args]
out = { count = 12 }
*/
kernel void k(global int *out) { out[get_global_id(0)] = work_group_reduce_add(1); }
