/* cldelta
global = [1]
[args]
out = { count = 2 }
a = 0.1
b = 10.0
c = -1.0
*/
kernel void k(global float *out, float a, float b, float c) {
  out[0] = a * b + c;
  float product = a * b;
  out[1] = product + c;
}
