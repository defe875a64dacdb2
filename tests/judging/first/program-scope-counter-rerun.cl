// Initialization: a program-scope atomic starts at its initializer in a fresh program; a second launch would start from 44.
// right: valid
/* cldelta
global = [4]
local = [4]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
[expect]
out = [44, 44, 44, 44]
*/
global atomic_int n = ATOMIC_VAR_INIT(40);
kernel void k(global int *out) { atomic_fetch_add(&n, 1); barrier(CLK_GLOBAL_MEM_FENCE); out[get_global_id(0)] = atomic_load(&n); }
