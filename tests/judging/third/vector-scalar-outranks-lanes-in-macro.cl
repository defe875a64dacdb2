// Usual Arithmetic Conversions: a float scalar outranks the lanes of an int vector.
// right: invalid ill-formed
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
*/
#define HALVE(v) ((v) * 0.5f)
kernel void k(global int4 *out) { out[0] = HALVE(out[0]); }
