// printf: a long under %d is not the correct type for the conversion.
// right: invalid printf
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = 5000000000
*/
kernel void k(global int *out, long x) { printf("%d %d\n", x, 1); out[0] = 1; }
