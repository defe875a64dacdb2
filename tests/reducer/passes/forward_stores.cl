/* cldelta
global = [1]
[args]
out = { count = 4 }
n = 2
*/
// gives: int x = n * 3
// gives: out[0] = y * 5
// keeps: n * 3
kernel void k(global int *out, int n) {
  int x, y = 0;
  x = n * 3;
  y += x;
  y = y * 5;
  out[0] = y;
}
