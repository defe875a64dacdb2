/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
tile = { count = 4 }
[expect]
out = [1, 3, 6, 10]
*/
kernel void k(global int *out, local int *tile) {
  size_t me = get_local_id(0);
  tile[me] = me + 1;
  for (size_t gap = 1; gap < 4; gap *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    int left = me >= gap ? tile[me - gap] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[me] += left;
  }
  out[me] = tile[me];
}
