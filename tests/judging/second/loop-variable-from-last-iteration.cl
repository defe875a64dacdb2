// C99 6.2.4p5: a variable of a loop's body is indeterminate each time its declaration is reached.
// right: invalid uninitialized
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { for (int i = 0; i < 2; i++) { int prev[2]; if (i == 0) prev[1] = 7; out[i] = prev[1]; } }
