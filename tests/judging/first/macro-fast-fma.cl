// Floating-point Macros: FP_FAST_FMAF is optional, and FP_ILOGB0 and FP_ILOGBNAN each have two allowed values.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 3 }
*/
kernel void k(global int *out) {
#ifdef FP_FAST_FMAF
  out[0] = 1;
#endif
  out[1] = FP_ILOGB0; out[2] = FP_ILOGBNAN;
}
