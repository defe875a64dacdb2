/* cldelta
global = [4]
local = [2]
[args]
out = { count = 5 }
[expect]
out = [6, -4, 3, 15, -2147483645]
*/
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
kernel void k(global int *out) {
  int me = get_global_id(0);
  atomic_add(out, me);
  atomic_dec(out + 1);
  atomic_max(out + 2, me);
  atom_or(out + 3, 1 << me);
  atomic_add(out + 4, me ? 1 : INT_MIN);
}
