// Addresses are made up in the order in which they are asked for.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global ulong *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  uint own[2];
  out[me] = me < 200 ? (me % 9 ? 0 : (ulong)own) : (ulong)out;
}
