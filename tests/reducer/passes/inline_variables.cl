/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 300
*/
// gives: (uchar)n + x
// gives: x += 2
// keeps: int x = 1
kernel void k(global int *out, int n) {
  uchar low = n;
  int x = 1;
  int *p = &x;
  *p += 2;
  out[0] = low + x;
}
