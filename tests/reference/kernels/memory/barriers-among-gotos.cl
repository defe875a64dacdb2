/* cldelta
global = [2]
local = [2]
[args]
out = { count = 4 }
[expect]
out = { values = [3, 3, 1, 2] }
*/
kernel void k(global int *out) {
  size_t me = get_local_id(0);
  int rounds = 0;
  if (me) goto together;
together:
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (++out[me] < 3) goto together;
alone:
  if (rounds++ < me) goto alone;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[2 + me] = rounds;
}
