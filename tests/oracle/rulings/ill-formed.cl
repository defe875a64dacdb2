/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// pocl: invalid: undeclared
// none: invalid: undeclared
kernel void k(global int *out) { out[0] = nothing; }
