// Math Intrinsics Options: a subnormal may or may not compare equal to zero under denorms-are-zero.
// right: open
/* cldelta
global = [1]
options = "-cl-denorms-are-zero"
[args]
out = { count = 1 }
x = "0x1p-140f"
*/
kernel void k(global int *out, float x) { out[0] = x > 0.0f ? 10 : 20; }
