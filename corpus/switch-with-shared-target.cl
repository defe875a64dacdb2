/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: Two cases with one target give a phi that names a block twice.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/2702
kernel void k(int a, global int *out) {
  switch (*out) {
  case 46:
  case 30:
    break;
  default:
    a = 0;
  }
  *out = a;
}
