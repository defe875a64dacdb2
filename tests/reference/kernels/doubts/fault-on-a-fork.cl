/* cldelta
global = [1]
[args]
out = { count = 4 }
x = 9.0
*/
// doubt: invalid
kernel void k(global int *out, float x) {
  out[6 - (int)sqrt(x)] = 1;
}
