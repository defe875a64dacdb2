/* cldelta
global = [64]
[args]
out = { count = 64 }
*/
// pocl: ok: --local
kernel void k(global int *out) { out[get_global_id(0)] = get_local_id(0); }
