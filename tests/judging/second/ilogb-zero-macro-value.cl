// Floating-point Macros: FP_ILOGB0 and FP_ILOGBNAN each have two allowed values.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 3 }
z = 0.0
*/
kernel void k(global int *out, float z) { out[0] = FP_ILOGB0 & 1; out[1] = FP_ILOGBNAN > 0; out[2] = ilogb(z) == INT_MIN; }
