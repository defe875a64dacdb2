/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
own = { count = 4 }
[expect]
out = [1, 2, 3, 4]
*/
kernel void k(global int *out, global int *restrict own) {
  size_t me = get_local_id(0);
  own[me] = me;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[me] = own[me] + 1;
}
