/* cldelta
global = [1]
[args]
out = { count = 1 }
[expect]
out = [1]
*/
kernel void k(global int *out) {
  out[0] = 1;
  if (!out[0]) out[9] = INT_MAX + out[0];
}
