/* cldelta
global = [1]
[args]
out = { count = 4 }
[expect]
out = [3, 2, 7, 6]
*/
int next(int v) { return v + 1; }
kernel void k(global int *out) {
  int x = 1, a[2] = {1, 5};
  x = next(x++);
  out[0] = x + 1;
  out[1] = (x++, x = 2);
  a[0] = a[1]++ + 2;
  out[2] = a[0];
  out[3] = a[1];
}
