/* cldelta
global = [16]
[args]
in = { count = 1024, repeat = [990.0355, 1007.4281, 994.1891, 994.3096, 1009.6484, 1007.4482, 995.7861, 1009.2296, 1000.7845, 1003.5566, 994.0956, 1008.8195, 1003.8128] }
out = { count = 32 }
n = 256
*/
// A compensated sum, which reassociation undoes, and a variance that cancels.
kernel void k(global const float *in, global float *out, int n) {
  size_t i = get_global_id(0);
  float sum = 0, lost = 0, plain = 0, squares = 0;
  for (int j = 0; j < 6; j++) {
    float term = in[i + j] - lost, next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  for (int j = 0; j < n; j++) {
    plain += in[i + j];
    squares += in[i + j] * in[i + j];
  }
  out[2 * i] = sum;
  out[2 * i + 1] = squares / n - (plain / n) * (plain / n);
}
