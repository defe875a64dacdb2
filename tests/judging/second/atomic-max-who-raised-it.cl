// Atomic order is free: which work-items saw themselves raise the maximum depends on the schedule.
// right: open
/* cldelta
global = [4]
local = [2]
[args]
best = [0]
raised = [0]
in = [1, 2, 3, 3]
*/
kernel void k(global int *best, global int *raised, global const int *in) { if (atomic_max(best, in[get_global_id(0)]) < in[get_global_id(0)]) atomic_or(raised, 1 << get_global_id(0)); }
