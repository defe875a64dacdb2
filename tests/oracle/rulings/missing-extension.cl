/* cldelta
global = [4]
[args]
out = { count = 4 }
*/
// rusticl: unsupported: needs cl_khr_int64_base_atomics
// none: ok
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
kernel void k(global long *out) { atom_add(out, 1L); }
