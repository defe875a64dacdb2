// C99 6.5p7: frexp stores an int into an object declared float.
// right: invalid strict-aliasing
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = 8.0
*/
kernel void k(global float *out, float x) { float e = 1.0f; float m = frexp(x, (int *)&e); out[0] = m + e; }
