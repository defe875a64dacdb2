// as_typen: a 4-vector seen as a 3-vector keeps xyz, and a 3-vector set lane by lane is wholly set.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
x = 5
[expect]
out = [11, 13, 15]
*/
kernel void k(global int *out, int x) { int3 a; a.x = x; a.yz = (int2)(x + 1, x + 2); int3 b = as_int3((int4)(a + 1, 9)); vstore3(a + b, 0, out); }
