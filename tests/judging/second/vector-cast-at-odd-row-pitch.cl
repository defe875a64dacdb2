// Alignment of Types: a float3 access needs 16 bytes of alignment, which a pitch of three floats breaks.
// right: invalid misaligned
/* cldelta
global = [2]
[args]
out = { count = 2 }
in = { count = 8, range = [0, 1] }
*/
kernel void k(global float *out, global const float *in) { out[get_global_id(0)] = (*(global const float3 *)(in + 3 * get_global_id(0))).z; }
