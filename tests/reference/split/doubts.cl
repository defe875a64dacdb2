// Doubts keep the order and the work-items that one core gives them.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global uint *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  global uint *p = out;
  if (me > 200) p += 400;
  if (me % 50 == 49) p -= 300;
  out[me] = x;
}
