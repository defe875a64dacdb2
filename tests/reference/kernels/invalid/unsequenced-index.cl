/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: unsequenced
kernel void k(global int *out) {
  int i = 0;
  out[i] = i++;
}
