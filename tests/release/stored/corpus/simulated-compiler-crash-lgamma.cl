/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [inf]
*/
kernel void k(global float *out) {
  *out = lgamma(0.0f);
}
