// FP_CONTRACT is on by default: either product of a*b - a*b may fuse, so the sign is any of three.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
v = [1.1, 1.3, 1.1, 1.3]
*/
kernel void k(global int *out, float4 v) { out[0] = (int)sign(v.x * v.y - v.z * v.w); }
