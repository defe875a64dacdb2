// C99 6.5.16.2: a compound assignment computes in the common type and converts once; bool takes any nonzero as 1.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 4 }
x = 7
[expect]
out = [3, 1, 4, -2]
*/
kernel void k(global int *out, int x) { int a = x; a *= 0.5f; bool b = false; b += 0.25f; uchar c = 250; c += x + 3; int d = -x; d /= 3L; out[0] = a; out[1] = b; out[2] = c; out[3] = d; }
