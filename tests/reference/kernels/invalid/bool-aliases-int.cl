// invalid: strict-aliasing
// says: as a bool
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) {
  int x = 0;
  *out = *(bool *)&x;
}
