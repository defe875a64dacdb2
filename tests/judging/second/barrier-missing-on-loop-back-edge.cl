// Synchronization Functions: the next pass overwrites a tile that a neighbour may still read, with the same value.
// right: invalid data-race
/* cldelta
global = [2]
local = [2]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) {
  local int t[2];
  for (int i = 0; i < 2; i++) { t[get_local_id(0)] = get_local_id(0); barrier(CLK_LOCAL_MEM_FENCE); out[get_global_id(0)] += t[1 - get_local_id(0)]; }
}
