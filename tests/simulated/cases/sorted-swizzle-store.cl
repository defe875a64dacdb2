// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global int2 *out) {
  out[0].yx = (int2)(1, 2);
}
