// Atomic Functions: a list built by exchange has any order, but walking it after the barrier gives one sum.
// right: valid
/* cldelta
global = [4]
local = [4]
[args]
out = { count = 1 }
[expect]
out = [30]
*/
kernel void k(global int *out) {
  local int head, next[4], val[4];
  if (get_local_id(0) == 0) head = -1;
  barrier(CLK_LOCAL_MEM_FENCE); val[get_local_id(0)] = (get_local_id(0) + 1) * (get_local_id(0) + 1); next[get_local_id(0)] = atomic_xchg(&head, (int)get_local_id(0)); barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) { int s = 0; for (int i = head, n = 0; i >= 0 && n < 4; i = next[i], n++) s += val[i]; out[0] = s; }
}
