/* cldelta
global = [1]
[args]
out = { count = 4 }
[expect]
out = [1, 9, 3, 8]
*/
kernel void k(global int *out) {
  global int4 *v = (global int4 *)out;
  *v = (int4)(1, 2, 3, 4);
  v->wy = (int2)(8, 9);
}
