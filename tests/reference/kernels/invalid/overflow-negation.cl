/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: signed-overflow
kernel void k(global int *out) {
  long least = LONG_MIN;
  out[0] = -least;
}
