// Vector Data Load and Store: vstore_half3 writes just six bytes, so neighbours in other groups do not race.
// right: valid
/* cldelta
global = [3]
local = [1]
[args]
out = { count = 9 }
[expect]
out = [0.0, 0.5, -1.0, 1.0, 1.5, 0.0, 2.0, 2.5, 1.0]
*/
kernel void k(global half *out) { float i = get_global_id(0); vstore_half3_rtz((float3)(i, i + 0.5f, i - 1.0f), get_global_id(0), out); }
