// Legacy Atomics: max and min do not commute, so the final value depends on the schedule.
// right: open
/* cldelta
global = [2]
local = [1]
[args]
a = [5]
*/
kernel void k(global int *a) { if (get_global_id(0)) atomic_max(a, 9); else atomic_min(a, 2); }
