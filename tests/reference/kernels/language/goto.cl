/* cldelta
global = [1]
[args]
out = { count = 2 }
[expect]
out = [3, 8]
*/
kernel void k(global int *out) {
  int n = 0;
  again:
  if (++n < 3) goto again;
  out[0] = n;
  goto inside;
  {
    int a[2];
  inside:
    a[1] = 8;
    out[1] = a[1];
  }
}
