// Math Intrinsics Options: the option makes an unsuffixed literal a float, so 0.1 equals 0.1f.
// right: valid
/* cldelta
global = [1]
options = "-cl-single-precision-constant"
[args]
out = { count = 1 }
x = 0.1
[expect]
out = [1]
*/
kernel void k(global int *out, float x) { out[0] = x == 0.1; }
