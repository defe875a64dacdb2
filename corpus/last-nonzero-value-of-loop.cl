/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 52 }
b = 0

[expect]
out = [1, { value = 0, times = 51 }]
*/
// The bug: `b = y ? y : b` in a loop keeps the value of an earlier trip.
kernel void k(long a, global char *out, long b) {
  int x = 17;
  for (; x; --x) {
    char y = a + x;
    b = y ? y : b;
    out[1] |= out[a + x * 3];
    if (x < a)
      ++out[x + 1];
  }
  *out = b ^ x;
}
