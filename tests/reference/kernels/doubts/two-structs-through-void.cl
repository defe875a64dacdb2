/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// doubt: one struct type
struct a { int x; };
struct b { int y; };
kernel void k(global int *out) {
  global void *bytes = out;
  ((global struct a *)bytes)->x = 1;
  out[1] = ((global struct b *)bytes)->y;
}
