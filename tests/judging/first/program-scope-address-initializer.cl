// Initialization: program-scope variables start at zero or at a constant, which may be an address.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 3 }
[expect]
out = [30, 0, 20]
*/
global int table[4] = {10, 20, 30};
global int *global mid = &table[1];
constant struct { constant char *s; } name = {"a\024"};
kernel void k(global int *out) { out[0] = mid[1]; out[1] = mid[2]; out[2] = name.s[1]; }
