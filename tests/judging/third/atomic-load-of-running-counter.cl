// Atomic Functions: a load after one's own add may see any number of the other adds.
// right: open
/* cldelta
global = [4]
local = [2]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
c = { count = 1 }
*/
kernel void k(global int *out, global atomic_int *c) { atomic_fetch_add(c, 1); out[get_global_id(0)] = atomic_load(c); }
