// Aliasing Rules: a float4 object is read as int4.
// right: invalid strict-aliasing
/* cldelta
global = [1]
[args]
out = { count = 1 }
x = 1.0
*/
kernel void k(global int4 *out, float x) { float4 v = x; out[0] = *(int4 *)&v; }
