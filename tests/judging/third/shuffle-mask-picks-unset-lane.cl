// opencl-facts: shuffle's run-time mask picks a lane that was never set.
// right: invalid uninitialized
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
m = [1, 7]
*/
kernel void k(global int2 *out, uint2 m) { int4 v; v.lo = (int2)(1, 2); v.z = 3; out[0] = shuffle(v, m); }
