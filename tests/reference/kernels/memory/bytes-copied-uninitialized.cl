// Through a variable, too.
/* cldelta
global = [1]
[args]
out = { count = 1 }
[expect]
out = [7]
*/
kernel void k(global int *out) {
  int a[2], b[2];
  a[0] = 7;
  for (int i = 0; i < 8; i++) {
    uchar byte = ((uchar *)a)[i];
    ((char *)b)[i] = byte;
  }
  *out = b[0];
}
