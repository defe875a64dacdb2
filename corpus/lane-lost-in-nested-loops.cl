/* cldelta
version = 1
global = [2]
local = [2]

[args]
out = { count = 3 }
a = [0, 1]
b = 0
c = 0

[expect]
out = [0, 1, 0, 1, 0, 0]
*/
// The bug: A store to one lane of an argument, in nested loops, zeroes the other lane.
kernel void k(global int2 *out, int2 a, int b, int c) {
  int x = 1;
  uchar *p = (uchar *)&x;
  while (*p) {
    do {
      *(int *)&a = 0;
    } while (c);
    if (p[b])
      break;
    ++*p;
  }
  out[get_global_id(0)] = a;
}
