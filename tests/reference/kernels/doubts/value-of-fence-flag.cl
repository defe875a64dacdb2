// doubt: CLK_LOCAL_MEM_FENCE
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { *out = CLK_LOCAL_MEM_FENCE + 1; }
