/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
x = 88.7
n = 0

[expect]
out = [1.0]
*/
// pown(x, 0) is exactly 1 for any x.
kernel void k(global float *out, float x, int n) { out[0] = pown(x, n); }
