/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [2, 1, 1] }

[expect]
out = [1, 0, 0]
*/
// The bug: `%` of `uchar3` in a helper gives 0 for `1 % 2`.
__attribute__((noinline))
uchar3 f(global uchar3 *p) {
  return (uchar3)(1, 0, 0) % *p;
}

kernel void k(global uchar3 *out) {
  *out = f(out);
}
