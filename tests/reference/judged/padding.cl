/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int3 *out) {
  *out = (int3)(1, 2, 3);
}
