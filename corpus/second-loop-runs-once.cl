/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [1] }

[expect]
out = [4]
*/
// The bug: A loop that follows another stops after one round.
kernel void k(global int *out) {
  int x = 0;
  for (; x < 1; x = *out) {}
  for (; x < 4; ++x) {}
  *out = x;
}
