// Blocks: a block captures the value that a variable has when the literal is evaluated.
// right: valid
/* cldelta
global = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 1 }
n = 3
[expect]
out = [16]
*/
kernel void k(global int *out, int n) { int m = n; int (^f)(int) = ^(int x) { return x * m; }; m = 10; out[0] = f(2) + m; }
