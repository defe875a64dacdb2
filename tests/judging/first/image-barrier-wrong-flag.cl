// Synchronization Functions: a barrier without CLK_IMAGE_MEM_FENCE does not order image accesses.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
a = { width = 2, height = 1, order = "r", type = "signed_int32" }
*/
kernel void k(global int *out, read_write image2d_t a) { int i = get_global_id(0); write_imagei(a, (int2)(i, 0), (int4)(i + 1)); work_group_barrier(CLK_LOCAL_MEM_FENCE); out[i] = read_imagei(a, (int2)(1 - i, 0)).x; }
