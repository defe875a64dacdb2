/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [0.0, nan] }

[expect]
out = [0.0, nan]
*/
// The bug: `fract` of a `half` NaN gives a number.
kernel void k(global half2 *out) {
  *out = fract(*out, out);
}
