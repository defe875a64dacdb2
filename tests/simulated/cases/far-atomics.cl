// simulated: clWaitForEvents returned CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
/* cldelta
global = [2]

[args]
out = { count = 32770 }
*/
void bump(volatile global int *cell) { atomic_cmpxchg(cell, 0, 1); }
kernel void k(global int *out) {
  bump(out + 32768 + get_global_id(0));
}
