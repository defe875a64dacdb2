/* cldelta
version = 1
global = [1]
options = "-g"

[args]
a = 0
*/
// The bug: The translator aborts on the debug information of a narrowed value.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/3752
kernel void k(ulong a) {
  int x = a;
  x = 0;
}
