/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: bad-pointer
// says: null
kernel void k(global int *out) {
  int *p = 0;
  out[0] = *p;
}
