// C99 6.5.16.1: assignment may not drop const from the target type; Clang only warns.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
in = [4]
*/
kernel void k(global int *out, global const int *in) { global int *p = in; out[0] = *p; }
