/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = [0, 0, 0, 0]
*/
// The bug: A call that gets a local array puts an instruction after the end of a block.
// Room for doubt: It was seen with LLVM's machine verifier, which is off by default.
kernel void k(int4 a) {
  local int x[4];
  vstore4(a, 0, x);
}
