// Address Space Conversions: a generic pointer to local memory is cast to global and used.
// right: invalid bad-pointer
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
n = 1
*/
kernel void k(global int *out, int n) { local int l; l = 3; int *g = n ? (int *)&l : (int *)out; out[0] = *(global int *)g; }
