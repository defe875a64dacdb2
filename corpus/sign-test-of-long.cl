/* cldelta
version = 1
global = [1]

[args]
out = { count = 2, values = [-1, 0] }

[expect]
out = [-1, -1]
*/
// The bug: The sign of a negative `long` is not seen.
kernel void k(global int *out) {
  out[any(convert_long(*out))] = *out;
}
