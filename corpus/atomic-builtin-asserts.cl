/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [-1]
*/
// The bug: An assertion on opaque pointers fails for atomic builtins.
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

kernel void k(global int *out) {
  atom_dec(out);
}
