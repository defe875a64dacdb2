/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 0
b = [0, 0]

[expect]
out = [0, 0]
*/
// The bug: A choice between vectors gets a scalar condition, which the module's version forbids.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/841
kernel void k(global int2 *out, int a, int2 b) {
  if (a)
    b = 0;
  *out = b;
}
