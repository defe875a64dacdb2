// A store leaves bytes unspecified that it does not write.
/* cldelta
global = [256]
local = [4]
args.out.count = 256
*/
typedef union { uchar low; uint whole; } Cell;
kernel void k(global Cell *out) {
  uint me = get_global_id(0), x = me;
  for (int i = 0; i < 30; ++i) x = x * 3 + i;
  out[me].low = x;
}
