/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [2.4735928e-06, 0.0, 0.0] }

[expect]
out = [4e-45, 0.0, 0.0]
*/
// The bug: `ldexp` rounds a subnormal result the wrong way.
// Room for doubt: A device may flush such a result. This one says that it does not, so export the case with `--device`.
kernel void k(global float3 *out) {
  *out = ldexp(*out, -129);
}
