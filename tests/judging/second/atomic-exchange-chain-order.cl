// Atomic order is free: a list built by atomic_xchg links its nodes in any order.
// right: open
/* cldelta
global = [4]
local = [1]
[args]
head = [-1]
next = { count = 4 }
*/
kernel void k(global int *head, global int *next) { next[get_global_id(0)] = atomic_xchg(head, (int)get_global_id(0)); }
