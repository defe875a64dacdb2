// Address Space Qualifier Functions: get_fence returns some valid flags, with no value fixed for private memory.
// right: open
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
*/
kernel void k(global uint *out) { int x = 0; int *p = &x; out[0] = get_fence(p); }
