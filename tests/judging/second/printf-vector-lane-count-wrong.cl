// printf: the vector specifier must match the argument's type, and int3 is not int4.
// right: invalid printf-format
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { printf("%v4hld\n", (int3)(1, 2, 3)); out[0] = 1; }
