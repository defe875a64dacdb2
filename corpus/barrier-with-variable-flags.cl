/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = 0
*/
// The bug: An assertion fails when a barrier's flags are no constant.
// Room for doubt: The specification speaks of literal values, so a driver might refuse the kernel.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/1805
kernel void k(int a) {
  barrier(a);
}
