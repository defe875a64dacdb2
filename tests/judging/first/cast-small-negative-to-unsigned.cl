// C99 6.3.1.4: -0.9 truncates to 0, which fits an unsigned type; to bool, 0.25 and NaN are true.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
in = [-0.9, 0.25, nan]
[expect]
out = [0, 1, 1]
*/
kernel void k(global uint *out, global const float *in) { out[0] = (uint)in[0]; out[1] = (bool)in[1]; out[2] = (bool)in[2]; }
