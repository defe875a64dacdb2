/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-1]
*/
// The bug: `convert_int_rtn(-0.5f)` gives 0.
kernel void k(global int *out) {
  *out = convert_int_rtn(-0.5f);
}
