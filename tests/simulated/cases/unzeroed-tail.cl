// simulated: other results
/* cldelta
global = [1]

[args]
out = { values = [2] }
*/
kernel void k(global int *out) {
  int a[4] = {1, 2};
  out[0] = a[out[0]];
}
