/* cldelta
version = 1
global = [1]
*/
// The bug: The compiler panics on a `constant` pointer to a string.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/2024
constant char *constant p = "p";
kernel void k(void) {}
