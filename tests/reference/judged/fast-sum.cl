/* cldelta
global = [1]
options = "-cl-fast-relaxed-math"
[args]
out = { count = 1 }
x = 0.1
*/
kernel void k(global float *out, float x) {
  float sum = 0;
  for (int i = 0; i < 1000; i++) sum += x;
  *out = sum;
}
