/* cldelta
version = 1
global = [1]
local = [1]

[args]
shared = { count = 1 }
out = { count = 1 }

[expect]
out = [0, 0]
*/
// The bug: The translator aborts on a vector of an odd length that the optimizer made.
// Upstream: https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues/645
kernel void k(local int16 *shared, global int2 *out) {
  *shared = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = (*shared).s91;
}
