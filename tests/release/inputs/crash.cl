/* cldelta
global = [1]

[args]
out = [3]
*/
kernel void k(global float *out) { *out = lgamma(*out); }
