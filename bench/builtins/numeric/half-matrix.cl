/* cldelta
global = [16]
[args]
in = { count = 1024, repeat = [-1.5678, 0.9936, 1.1889, 1.4388, -1.8535, 1.7832, -1.6353, -0.6370, 0.4433, 1.6723, -0.6402, 1.6968, 0.1806] }
out = { count = 32 }
n = 32
*/
// Rows of halves times a vector, summed in float and in half.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global const half *in, global float *out, int n) {
  size_t i = get_global_id(0);
  float wide = 0;
  half narrow = 0;
  for (int j = 0; j < n; j++) {
    wide += in[i * n + j] * (in[j] - 0.5h);
    narrow += in[i * n + j] * in[j + 1] / 3;
  }
  out[2 * i] = wide;
  out[2 * i + 1] = narrow;
}
