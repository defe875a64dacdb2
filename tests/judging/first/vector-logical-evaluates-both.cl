// Logical Operators: vector && evaluates both sides, unlike the scalar form.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
z = 0
[expect]
out = [0, 0, 1, 1]
*/
kernel void k(global int2 *out, int z) { int2 n = 0; out[0] = (int2)(z) && ++n; out[1] = n; }
