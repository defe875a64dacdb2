// C99 6.10.1: #if works in the widest types, skips unevaluated operands, and takes unknown names for 0.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
[expect]
out = [1, 1, 1]
*/
kernel void k(global int *out) {
#if INT_MAX + 1 > 0 && CHAR_BIT == 8 && CHAR_MIN < 0
  out[0] = 1;
#endif
#if !(-1 < 0u) && (1 || 1 / 0)
  out[1] = 1;
#endif
#if MY_UNSET_OPTION == 0 && FLT_MANT_DIG == 24 && CL_VERSION_1_2 == 120
  out[2] = 1;
#endif
}
