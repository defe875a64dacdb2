/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [0.75, 3.0]
*/
kernel void k(global float *out) {
  int exponent;
  out[0] = frexp(6.0f, &exponent);
  out[1] = exponent;
}
