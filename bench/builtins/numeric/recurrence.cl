/* cldelta
global = [16]
[args]
in = { count = 1024, repeat = [1.2741, -0.0770, -0.7368, -0.0751, 0.8187, -1.7720, 1.9004, -1.9085, 0.9992, 1.3795, -1.9277, 1.1510, -0.5353] }
out = { count = 32 }
n = 100
*/
// A damped oscillator in doubles and a filter in floats.
kernel void k(global const float *in, global float *out, int n) {
  size_t i = get_global_id(0);
  double x = in[i], v = in[i + 1];
  float smooth = 0;
  for (int j = 0; j < n; j++) {
    v += 0.01 * (-x - 0.1 * v);
    x += 0.01 * v;
    smooth = 0.9f * smooth + 0.1f * in[i + j];
  }
  out[2 * i] = x;
  out[2 * i + 1] = smooth;
}
