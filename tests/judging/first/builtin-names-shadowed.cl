// C99 6.2.1: block-scope variables and members may have the names of built-in functions.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
step = 3
[expect]
out = [12]
*/
struct S { int min, length; };
kernel void k(global int *out, int step) { int dot = 4; struct S mix = {step, dot}; out[0] = mix.min * mix.length; }
