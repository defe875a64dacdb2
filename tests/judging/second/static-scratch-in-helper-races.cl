// Storage-Class Specifiers: a static variable of a function is one global object for all work-items.
// right: invalid data-race
/* cldelta
global = [2]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
*/
int twice(int x) { static global int t; t = x; return t + t; }
kernel void k(global int *out) { out[get_global_id(0)] = twice(3); }
