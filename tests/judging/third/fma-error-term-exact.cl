// Math Functions: fma is correctly rounded, so it recovers the product's rounding error exactly.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
a = 4097.0
[expect]
out = [16785408.0, 1.0]
*/
kernel void k(global float *out, float a) { float p = a * a; out[0] = p; out[1] = fma(a, a, -p); }
