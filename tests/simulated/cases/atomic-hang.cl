// simulated: no answer in the launch
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
kernel void k(global long *out) {
  local long cell;
  cell = 7;
  for (int i = 0; i < 2; i++) atom_and(&cell, 5L);
  out[0] = cell;
}
