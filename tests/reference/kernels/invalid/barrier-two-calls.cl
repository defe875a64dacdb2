/* cldelta
global = [4]
local = [4]
[args]
out = { count = 4 }
*/
// invalid: barrier-divergence
void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }
kernel void k(global int *out) {
  if (get_local_id(0)) meet(); else meet();
}
