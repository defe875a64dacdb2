/* cldelta
global = [2]
local = [2]
[args]
out = { count = 4 }
*/
// doubt: passed to another work-item
kernel void k(global int *out) {
  int *local shared[2];
  int mine = get_local_id(0);
  shared[mine] = &mine;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[mine] = *shared[1 - mine];
  barrier(CLK_LOCAL_MEM_FENCE);
}
