// Shift Operators: a char scalar shifts as an int, and a char lane modulo 8; negative counts are masked.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
x = 1
n = 9
[expect]
out = [512, 2, -2147483648]
*/
kernel void k(global int *out, char x, char n) { out[0] = x << n; out[1] = ((char2)(x) << (char2)(n)).x; out[2] = (int)x << (n - 10); }
