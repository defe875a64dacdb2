/* cldelta
global = [1]
[args]
out = { count = 4 }
x = 1.0
*/
kernel void k(global uchar *out, float x) {
  *(global float *)out = sqrt(x);
}
