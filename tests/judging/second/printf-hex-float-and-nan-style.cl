// printf: the leading digit of %a, the spelling of infinity and NaN, and %p are the implementation's.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = 3.0
y = inf
*/
kernel void k(global int *out, float x, float y) { printf("%a %f %F %p\n", x, y, y - y, (global void *)out); out[0] = 1; }
