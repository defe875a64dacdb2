/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// invalid: signed-overflow
kernel void k(global int *out) {
  char2 v = (char2)(1, 127);
  v++;
  out[0] = v.x;
}
