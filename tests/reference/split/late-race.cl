// Only the groups of two cores race.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global uint *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  out[me] = x;
  if (me == 250) out[9] = x;
}
