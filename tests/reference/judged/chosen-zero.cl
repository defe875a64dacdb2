/* cldelta
global = [1]
options = "-cl-no-signed-zeros"
[args]
out = { count = 1 }
x = -0.0
*/
kernel void k(global float *out, float x) { *out = x < 0 ? x : 0; }
