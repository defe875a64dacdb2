// printf: the # flag with a d conversion is undefined.
// right: invalid printf-format
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { printf("%#d\n", 5); out[0] = 1; }
