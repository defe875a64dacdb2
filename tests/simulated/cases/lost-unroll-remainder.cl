// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  for (int i = 0; i < 19; i++) out[0]++;
}
