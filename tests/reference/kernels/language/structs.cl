/* cldelta
global = [1]
[args]
out = { count = 6 }
[expect]
out = [1, 5, 7, 3, 0, 24]
*/
typedef struct { char x; long y[2]; } pair;
pair bump(pair p) { p.x += 4; return p; }
kernel void k(global int *out) {
  pair a = {1, {2, 3}}, b = bump(a);
  out[0] = a.x;
  out[1] = b.x;
  out[2] = bump(bump(a)).y[0] + 5;
  b = out[0] ? a : b;
  out[3] = b.y[1];
  pair partial = {4};
  out[4] = partial.y[1];
  out[5] = sizeof(pair);
}
