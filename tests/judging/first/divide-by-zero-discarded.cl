// Arithmetic Operators: integer division by zero raises no exception, and its value is not used.
// right: valid
/* cldelta
global = [2]
[args]
out = { count = 2 }
in = [0, 4]
[expect]
out = [-1, 3]
*/
kernel void k(global int *out, global const int *in) { int d = in[get_global_id(0)]; int q = 12 / d; out[get_global_id(0)] = d ? q : -1; }
