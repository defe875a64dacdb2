// C99 6.5.6p8: a backward loop forms and compares a pointer before the array's start.
// right: invalid out-of-bounds
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { int a[3] = { 1, 2, 3 }, t = 0; for (int *p = a + 2; p >= a && t < 8; p--, t++) out[0] += *p; }
