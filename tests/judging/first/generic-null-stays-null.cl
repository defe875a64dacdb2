// Address Space Conversions: a null pointer stays null through the generic space.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 3 }
in = "null"
[expect]
out = [1, 1, 1]
*/
kernel void k(global int *out, global int *in) { local int *l = NULL; int *a = l, *b = in; out[0] = a == NULL; out[1] = a == b; out[2] = (local int *)b == NULL; }
