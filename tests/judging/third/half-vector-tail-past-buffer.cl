// Vector Data Load and Store: vloada_half3 has stride 4, so the third vector is outside nine packed halves.
// right: invalid out-of-bounds
/* cldelta
global = [3]
local = [1]
[args]
out = { count = 3 }
in = { count = 9, fill = 1.0 }
*/
kernel void k(global float *out, global const half *in) { float3 v = vloada_half3(get_global_id(0), in); out[get_global_id(0)] = v.x + v.y + v.z; }
