/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `any` and `all` test whole lanes, not their highest bits.
kernel void k(global int *out) {
  *out = any((int2)(1));
}
