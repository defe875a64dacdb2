// simulated: same results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
kernel void k(global int *out) {
  atom_dec(out);
  atomic_dec((volatile global int *)out);
}
