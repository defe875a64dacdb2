/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: A loop that LLVM sums in 33 bits is refused.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/481
kernel void k(int a, global int *out) {
  for (int i = 0; i < *out; i++)
    a += i;
  *out = a;
}
