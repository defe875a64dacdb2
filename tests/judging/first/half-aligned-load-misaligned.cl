// Vector Data Load and Store: vloada_half4 needs the alignment of half4.
// right: invalid misaligned
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = { count = 8, range = [0, 1] }
n = 1
*/
kernel void k(global float4 *out, global const half *in, int n) { out[0] = vloada_half4(0, in + n); }
