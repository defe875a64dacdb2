/* cldelta
global = [1]
[args]
out = { count = 2 }
x = 40
*/
// Where hadd is one too high, the loop never ends. No result depends on how it is left.
kernel void k(global int *out, int x) {
  volatile int left = x;
  out[0] = x * 3 + 1;
  while (left > 0) left = hadd(left, 0);
  out[1] = x - 7;
}
