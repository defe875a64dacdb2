// C99 6.5.6: five items take tickets for four slots, so one writes past the end in every order.
// right: invalid out-of-bounds
/* cldelta
global = [5]
local = [1]
[args]
out = { count = 4 }
n = { count = 1 }
*/
kernel void k(global int *out, global int *n) { out[atomic_inc(n)] = 1; }
