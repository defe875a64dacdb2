/* cldelta
options = "-cl-std=CL2.0"
global = [1]
[args]
out = { count = 4 }
*/
// invalid: bad-pointer
// says: lifetime
kernel void k(global int *out) {
  int *p;
  { p = (int[]){1, 2}; }
  out[0] = p[1];
}
