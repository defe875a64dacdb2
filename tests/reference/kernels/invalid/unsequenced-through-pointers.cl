/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: unsequenced
kernel void k(global int *out) {
  global int *p = out;
  out[1] = (*p)++ + out[0];
}
