// printf: the text of %p and the spelling of infinity within a padded field are implementation-defined.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = inf
*/
kernel void k(global int *out, float x) { printf("[%12f] [%-12F] %p\n", x, -x, (global void *)out); out[0] = 1; }
