// Groups split the buffer differently, and write parts of one cell.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
kernel void k(global uint *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  global uchar *bytes = (global uchar *)out;
  if (me < 128) out[me] = x;
  else bytes[512 + me * 37 % 128] = x;
}
