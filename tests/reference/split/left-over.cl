// What earlier work-items left in private memory does not show.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
typedef struct { uint a, b; } Pair;
kernel void k(global Pair *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  Pair p;
  p.a = x;
  if (me < 40) p.b = x;
  out[me] = p;
}
