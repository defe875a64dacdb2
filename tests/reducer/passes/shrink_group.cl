/* cldelta
global = [16]
local = [16]
[args]
out = { count = 16 }
*/
// gives: int tile[2]
// gives: tile[1 - me]
// never: tile[15 - me]
kernel void k(global int *out) {
  local int tile[16];
  int me = get_local_id(0);
  tile[me] = me;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = tile[15 - me];
}
