/* cldelta
global = [1]
[args]
out = { count = 8 }
[expect]
out = [0, 9, 4, 0, 6, 98, 0, 3]
*/
struct point { int x, y; };
kernel void k(global int *out) {
  int a[4] = {[2] = 9};
  struct point p = {.y = 4};
  out[0] = a[1];
  out[1] = a[2];
  out[2] = p.y;
  out[3] = p.x;
  out[4] = ((int[]){5, 6})[1];
  char text[4] = "ab";
  out[5] = text[1];
  out[6] = text[3];
  out[7] = ((struct point){2, 3}).y;
}
