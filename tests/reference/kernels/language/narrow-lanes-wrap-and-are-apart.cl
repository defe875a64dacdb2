// Each lane is a scalar of its own.
/* cldelta
global = [1]
[args]
out = { count = 1 }
[expect]
out = [-56, -56, -56, -128]
*/
kernel void k(global char4 *out) {
  char4 c;
  c.x = c.y = c.z = 100;
  c.w = 64;
  *out = c + c;
}
