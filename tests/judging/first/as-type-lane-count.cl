// Reinterpreting Types Using as_type: a different number of lanes gives an implementation-defined result.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
v = [1, 2, 3, 4]
*/
kernel void k(global short8 *out, int4 v) { out[0] = as_short8(v); }
