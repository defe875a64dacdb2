/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
struct link { local int *to; };
kernel void k(global int *out) {
  out[0] = FP_ILOGB0;
  out[1] = FP_ILOGBNAN;
  out[2] = sizeof(struct link);
  out[3] = sizeof(out);
}
