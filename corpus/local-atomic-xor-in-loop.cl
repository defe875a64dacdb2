/* cldelta
version = 1
global = [2]
local = [2]

[args]
in = { count = 1, values = [2] }
out = { count = 2 }

[expect]
in = [2]
out = [0, 0]
*/
// The bug: Four `atom_xor(x, 1)` on a local `long` leave 1.
// At fault: nvidia
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

kernel void k(global int *in, global int *out) {
  local long x[2];
  x[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = 0; i < *in; i++)
    atom_xor(x, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = *x;
}
