// cl_intel_subgroups: a strided block read and write of two values copy the buffer, for full sub-groups of 4 to 64.
// right: valid
/* cldelta
global = [64]
local = [64]
[args]
out = { count = 128 }
in = { count = 128, range = [1, 1] }
[expect]
out = { count = 128, range = [1, 1] }
*/
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
kernel void k(global uint *out, global const uint *in) { uint b = 2 * get_sub_group_id() * get_max_sub_group_size(); intel_sub_group_block_write2(out + b, intel_sub_group_block_read2(in + b)); }
