// printf: %g drops trailing zeros and switches style, and a precision cuts a literal string.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 1 }
x = 0.5
[expect]
out = [1]
printf = "0.5 1.04858e+06 5.00E-01 [-000.500] [   ab] [A  ] 18446744073709551615"
*/
kernel void k(global int *out, float x) { printf("%g %g %.2E [%08.3f] [%5.2s] [%-3c] %lu\n", x, x * 2097152.0f, x, -x, "abc", 321, ULONG_MAX); out[0] = 1; }
