/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: unsequenced
// says: `i`
kernel void k(global int *out) {
  int i = 0;
  i = i++;
  out[0] = i;
}
