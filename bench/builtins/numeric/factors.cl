/* cldelta
global = [64]
[args]
in = { count = 1024, repeat = [1.8663, 1.5750, -0.8048, -0.5552, -1.3362, -1.4172, -1.7394, -0.7946, 0.4124, -1.9865, 0.7117, -0.6484, -0.7602] }
out = { count = 384 }
n = 256
*/
// Expressions with factors and divisors in common.
kernel void k(global const float *in, global float *out, int n) {
  size_t i = get_global_id(0);
  float a = in[i], b = in[3 * i + 1], c = in[i / 3 + 2], d = fabs(in[7 * i]) + 0.3f;
  out += 6 * i;
  out[0] = a * b + a * c - b * a * 0.999f;
  out[1] = a / d + b / d - c / d / d;
  out[2] = (a + 1e4f) - (b + 1e4f);
  out[3] = ((((0.3f * a - 1.1f) * a + 2.3f) * a - 0.7f) * a + b) * 3.1f / 7.3f;
  out[4] = sqrt(d) * sqrt(d) - d + exp(a) * exp(b) + log(exp(c));
  out[5] = (a * 3.3f + 1.7f) * 0.9f < b * 2.1f - 0.4f ? mix(a, b, 0.3f) - a : fabs(a - b) + c;
}
