// Memory Ordering Rules: each group's leader fills one program-scope table with the same values while other groups read it.
// right: invalid data-race
/* cldelta
global = [4]
local = [2]
options = "-cl-std=CL2.0"
[args]
out = { count = 4 }
*/
global int table[2];
kernel void k(global int *out) { if (get_local_id(0) == 0) { table[0] = 3; table[1] = 4; } barrier(CLK_GLOBAL_MEM_FENCE); out[get_global_id(0)] = table[get_local_id(0)]; }
