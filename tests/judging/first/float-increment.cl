// Pre- and Post-Operators: ++ does not apply to float, though Clang accepts scalars.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = [1.5]
*/
kernel void k(global float *out) { out[0]++; }
