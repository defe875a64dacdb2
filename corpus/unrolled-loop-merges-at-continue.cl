/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0, 1]
*/
// The bug: A loop with an unroll hint gets one block for its merge and its continue target.
kernel void k(global int2 *out) {
  int2 x = 0;
  int y = 0;
  #pragma unroll 2
  for (;;) {
    ++y;
    if (y >= 5)
      break;
    x = 0;
    x.y = 1;
  }
  *out = x;
}
