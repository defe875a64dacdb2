// invalid: bad-pointer
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  int own = 1, *p = &own;
  *out = *(global int *)p;
}
