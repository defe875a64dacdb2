// Legacy 64-Bit Atomic Extensions: atom_max compares ulong as unsigned, and atom_min long as signed.
// right: valid
/* cldelta
global = [3]
local = [3]
[args]
a = [1]
b = [1]
in = [5, -1, -4294967296]
[expect]
a = ["0xffffffffffffffff"]
b = [-4294967296]
*/
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
kernel void k(global ulong *a, global long *b, global const long *in) { atom_max(a, (ulong)in[get_global_id(0)]); atom_min(b, in[get_global_id(0)]); }
