// C99 6.5.1: a braced block is not an expression, though Clang accepts it.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 3
*/
kernel void k(global int *out, int n) { out[0] = ({ int t = n; t * t; }); }
