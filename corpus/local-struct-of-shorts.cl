/* cldelta
version = 1
global = [2]
local = [2]

[args]
out = { count = 2 }

[expect]
out = [0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
*/
// The bug: A copy of a struct of shorts through local memory moves a member.
struct S {
  short m;
  short n;
  short o;
  ushort p;
};

struct S2 {
  struct S m;
  char n;
};

kernel void k(global struct S2 *out) {
  local struct S2 x[2];
  struct S2 y = {{0}, 1};
  x[get_local_id(0)] = y;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = x[1];
}
