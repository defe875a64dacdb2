// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  do {
    if (out[0]++ == 0) continue;
  } while (out[0] < 3);
}
