/* cldelta
version = 1
global = [2]
local = [2]

[args]
a = 0
b = 0
*/
// The bug: A kernel with an untaken `return` in a divergent branch before a barrier crashes.
kernel void k(int a, int b) {
  local int x[1];
  if (get_local_id(0)) {
    if (a)
      return;
    *x = b ? *x : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
