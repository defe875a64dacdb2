/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [0.07177575] }

[expect]
out = [0.022710294]
*/
// The bug: Four products with a constant, each a statement of its own, become one, although contraction is off.
#pragma OPENCL FP_CONTRACT OFF
kernel void k(global float *out) {
  int x = 4;
  while (x--)
    *out *= 0.75f;
}
