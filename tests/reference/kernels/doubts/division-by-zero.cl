/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: divided by zero
kernel void k(global int *out) {
  out[0] = 7 / out[1];
}
