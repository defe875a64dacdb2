/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-1]
*/
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

kernel void k(global volatile int *out) {
  atom_dec(out);
}
