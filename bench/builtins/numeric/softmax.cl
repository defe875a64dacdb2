/* cldelta
global = [16]
[args]
in = { count = 1024, repeat = [-4.0548, 0.7002, 1.1831, -7.7902, -4.5323, -3.5283, 6.6615, 4.2516, -5.4463, 4.7544, -5.7797, 1.8792, -5.9728] }
out = { count = 32 }
n = 256
*/
// A softmax and its logarithm over a window of the input.
kernel void k(global const float *in, global float *out, int n) {
  size_t i = get_global_id(0);
  float top = -MAXFLOAT, total = 0;
  for (int j = 0; j < n; j++) top = fmax(top, in[i + j] * 1.7f);
  for (int j = 0; j < n; j++) total += exp(in[i + j] * 1.7f - top);
  out[2 * i] = exp(in[i] * 1.7f - top) / total;
  out[2 * i + 1] = in[i] - top - log(total);
}
