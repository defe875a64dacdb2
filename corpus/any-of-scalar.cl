/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: The back end crashes on `any` of a scalar.
kernel void k(global int *out) {
  *out = any(0);
}
