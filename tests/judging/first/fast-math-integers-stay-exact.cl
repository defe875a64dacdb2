// Preprocessor Directives: the fast math macro is 1, and integer division stays exact under the option.
// right: valid
/* cldelta
global = [1]
options = "-cl-fast-relaxed-math"
[args]
out = { count = 2 }
a = 2147483645
b = 5
[expect]
out = [429496729, 1]
*/
kernel void k(global int *out, int a, int b) { out[0] = a / b; out[1] = __FAST_RELAXED_MATH__; }
