// Each work-item forks.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global int *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  out[me] = floor(sqrt((float)(me * me + 2 * me + 1)));
}
