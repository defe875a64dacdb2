// simulated: other results
/* cldelta
global = [2]
local = [2]

[args]
out = { count = 2 }
*/
kernel void k(global int *out) {
  local int seen[2];
  int me = get_local_id(0);
  seen[me] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < 1; i++)
    for (int j = 0; j < 1; j++) {
      seen[me] = 1;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[me] = seen[1 - me];
    }
}
