// invalid: uninitialized
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  uchar a[1];
  uchar byte = a[0];
  *out = byte;
}
