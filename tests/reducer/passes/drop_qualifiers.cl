/* cldelta
global = [1]
[args]
out = { count = 4 }
in = { count = 1 }
*/
// drops: volatile
// drops: restrict
// drops: noinline
// drops: static
// drops: cl_khr_byte_addressable_store
// keeps: cl_khr_global_int32_base_atomics
// never: get(global int *p) { return atom_inc(p); } kernel void k(volatile
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_byte_addressable_store : enable
__attribute__((noinline)) static int get(volatile global int *p) { return atom_inc(p); }
kernel void k(volatile global int *out, global const int *restrict in) { out[1] = get(out) + *in; }
