/* cldelta
version = 1
global = [1]

[args]
a = [0, 0, 0, 0]
b = 0
*/
// The bug: A scalar condition between vectors is refused as invalid SPIR-V.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/pull/841
kernel void k(int4 a, int b) {
  a.s31 = b ? 0 : (int2)(0);
}
