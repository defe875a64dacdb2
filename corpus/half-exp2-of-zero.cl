/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [1]
*/
// The bug: half_exp2(0.0f) is below 1.
kernel void k(global int *out) {
  *out = half_exp2(0.0f);
}
