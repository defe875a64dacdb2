/* cldelta
global = [1]
[args]
out = { count = 8 }
x = 2.0
*/
kernel void k(global uchar *out, float x) {
  *(global float2 *)out = (float2)(sqrt(x), -sqrt(x));
}
