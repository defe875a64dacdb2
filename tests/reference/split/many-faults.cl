// The first fault counts, and the first of each kind if they are overlooked.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global int *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  out[me % 100 == 99 ? 1000 + me : me] = me % 70 == 69 ? INT_MAX + (int)me : 1;
}
