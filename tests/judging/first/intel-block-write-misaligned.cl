// cl_intel_subgroups: a block write needs a 16-byte aligned pointer.
// right: invalid misaligned
/* cldelta
global = [64]
local = [64]
[args]
out = { count = 72 }
*/
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
kernel void k(global uint *out) { intel_sub_group_block_write(out + 1 + get_sub_group_id() * get_max_sub_group_size(), (uint)get_global_id(0)); }
