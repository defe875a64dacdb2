// Addressing and Filter Modes: CLK_ADDRESS_MIRRORED_REPEAT reflects at each integer.
// right: valid
/* cldelta
global = [4]
[args]
out = { count = 4 }
a = { width = 4, order = "r", type = "signed_int32", values = [1, 2, 3, 4] }
in = [-0.125, 1.125, -1.375, 2.375]
s = { addressing = "mirrored_repeat", filter = "nearest", normalized = true }
[expect]
out = [1, 4, 3, 2]
*/
kernel void k(global int *out, read_only image1d_t a, global const float *in, sampler_t s) { out[get_global_id(0)] = read_imagei(a, s, in[get_global_id(0)]).x; }
