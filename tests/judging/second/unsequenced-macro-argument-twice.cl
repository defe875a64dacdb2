// C99 6.5p2: a macro repeats an increment in two arguments of one call.
// right: invalid unsequenced
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
in = [1, 2, 3]
*/
#define PAIR(x) max(x, x)
kernel void k(global int *out, global const int *in) { global const int *p = in; out[0] = PAIR(*p++); }
