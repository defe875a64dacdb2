/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: neither 0 nor 1
kernel void k(global int *out) {
  union { uchar byte; bool flag; } u = {2};
  out[0] = u.flag;
}
