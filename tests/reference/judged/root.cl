/* cldelta
global = [1]
[args]
out = { count = 1 }
x = 2.0
*/
kernel void k(global float *out, float x) {
  out[0] = sqrt(x);
}
