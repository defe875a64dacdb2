// A core that runs ahead sees another value, and meets another fault.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global uint *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  if (me == 9) out[0] = x;
  if (me > 100 && out[0] == 0) out[300] = x;
}
