/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: a loop that LLVM sums in 33 bits is refused.
kernel void k(global int *out) {
  int x = 0;
  for (int i = 0; i < *out; i++)
    x += i;
  *out = x;
}
