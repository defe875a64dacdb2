// Storage-Class Specifiers: a static variable in a function is one global object for all work-items.
// right: invalid data-race
/* cldelta
global = [2]
options = "-cl-std=CL2.0"
[args]
out = { count = 2 }
*/
int next(void) { static int n; return ++n; }
kernel void k(global int *out) { out[get_global_id(0)] = next(); }
