/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0, 0]
*/
// The bug: `min`, `max`, `clamp` and `ldexp` read garbage for a scalar beside a vector.
kernel void k(global int2 *out) {
  *out = max((int2)(0), 0);
}
