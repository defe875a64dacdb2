/* cldelta
version = 1
global = [1]
local = [1]

[args]
a = 0
out = { count = 1 }

[expect]
out = [1, 1, 1, 1, 0, 0, 1, 0, 0]
*/
// The bug: In optimized SPIR-V of either producer, a copy of a struct through local memory repeats a member.
// At fault: rusticl
struct S {
  int4 m;
  int n;
  int o;
  int p[3];
};

kernel void k(int a, global struct S *out) {
  local struct S x;
  struct S y = {(int4)(1), 0, a, {1}};
  x = y;
  barrier(CLK_LOCAL_MEM_FENCE);
  y = x;
  *out = y;
}
