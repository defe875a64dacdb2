// printf: the spelling of pointers, infinities and NaNs, and the order between work-items, are not fixed.
// right: open
/* cldelta
global = [4]
local = [1]
[args]
out = { count = 4 }
x = inf
*/
kernel void k(global int *out, float x) { printf("%p %f %f %a\n", (global void *)out, x, x - x, 3.0f); out[get_global_id(0)] = 1; }
