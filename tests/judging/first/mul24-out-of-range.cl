// Integer Functions: mul24 is implementation-defined outside 24 bits.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
a = 8388608
*/
kernel void k(global int *out, int a) { out[0] = mul24(a, 3); }
