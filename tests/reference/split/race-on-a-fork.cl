// A replay races with reads that other cores made.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global uint *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  x += out[255];
  if (me == 5 && sqrt(me * 5.0f) > 5.0f) out[255] = 1;
}
