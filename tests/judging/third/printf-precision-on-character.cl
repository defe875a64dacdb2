// printf: a precision with the c conversion is undefined.
// right: invalid printf
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { printf("%.2c\n", 'a'); out[0] = 1; }
