/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: A loop that LLVM sums in 33 bits is refused.
// Upstream: https://github.com/jrprice/Oclgrind/issues/204
kernel void k(global int *out) {
  int x = 0;
  for (int i = 0; i < *out; i++)
    x += i;
  *out = x;
}
