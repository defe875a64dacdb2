// Integer Functions: packed dot products take each operand's signedness from the name, and acc_sat clamps.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 3 }
a = "0xffffffff"
b = "0x80808080"
[expect]
out = [512, -130560, -2147483648]
*/
kernel void k(global int *out, uint a, uint b) { out[0] = dot_4x8packed_ss_int(a, b); out[1] = dot_4x8packed_us_int(a, b); out[2] = dot_acc_sat_4x8packed_su_int(a, b, INT_MIN + 5); }
