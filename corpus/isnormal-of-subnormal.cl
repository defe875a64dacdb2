/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: `isnormal` of a subnormal float gives 1.
kernel void k(global int *out) {
  *out = isnormal(3.67342e-40f);
}
