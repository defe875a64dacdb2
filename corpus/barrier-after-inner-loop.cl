/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = 0
*/
// The bug: An assertion fails in `ParallelRegion.cc`.
kernel void k(int a) {
  int x = 0;
  for (; x < a; x++) {
    while (2 < a)
      a = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
