/* cldelta
global = [5]
local = [4]
options = "-cl-std=CL3.0"
[args]
out = { count = 5 }
*/
// rusticl: unsupported: work-groups of unequal size
// none: ok
kernel void k(global int *out) { out[get_global_id(0)] = get_local_size(0); }
