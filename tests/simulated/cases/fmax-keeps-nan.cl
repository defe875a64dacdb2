// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global float2 *out) {
  out[0] = fmax(out[0], NAN);
}
