// Vector Data Load and Store: vloada_half3 has stride 4, and vload_half3 stride 3.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 6 }
in = { count = 8, range = [0, 1] }
[expect]
out = [4, 5, 6, 3, 4, 5]
*/
kernel void k(global float *out, global const half *in) { vstore3(vloada_half3(1, in), 0, out); vstore3(vload_half3(1, in), 1, out); }
