// Each work-item gets every fourth element.
/* cldelta
global = [4]
local = [4]
[args]
in = { count = 8, range = [0, 1] }
out = { count = 4 }
[expect]
out = [0, 4, 1, 5, 2, 6, 3, 7]
*/
kernel void k(global const uint *in, global uint2 *out) {
  out[get_global_id(0)] = intel_sub_group_block_read2(in);
}
