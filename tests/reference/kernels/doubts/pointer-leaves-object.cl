/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: out of its object
kernel void k(global int *out) {
  out[0] = (out - 1)[2];
}
