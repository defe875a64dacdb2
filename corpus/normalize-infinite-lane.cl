/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
v = [1.0, inf]

[expect]
out = [{ value = 1.0, min = 0.9999995, max = 1.0000005 }]
*/
// The bug: `normalize` of a vector with an infinite lane gives NaN; that lane should count as 1.
kernel void k(global float *out, float2 v) { out[0] = normalize(v).y; }
