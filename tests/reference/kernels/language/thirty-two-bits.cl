/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [4, 4, 8]
*/
// address-bits: 32
kernel void k(global int *out) {
  out[0] = sizeof(size_t);
  out[1] = sizeof(out);
  int x = 8;
  struct { int *p; int pad; } holder = {&x, 0};
  out[2] = *holder.p;
}
