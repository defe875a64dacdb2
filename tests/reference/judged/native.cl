/* cldelta
global = [1]
[args]
out = { count = 4 }
x = 9.0
*/
kernel void k(global float *out, float x) {
  out[0] = native_sqrt(x) + 1;
  out[1] = x + 1;
  out[2] = clamp(x, 1.0f, 0.0f);
}
