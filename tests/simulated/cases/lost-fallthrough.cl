// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  switch (out[0]) {
    case 0: out[0] = 1;
    default: out[0] += 2;
  }
}
