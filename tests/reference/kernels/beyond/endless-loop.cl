/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// limit: still running
kernel void k(global int *out) {
  while (!out[0]) {}
}
