// C99 6.7.8p2: no initializer shall provide a value outside the object; Clang only warns.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { int a[2] = {1, 2, 3}; out[0] = a[1]; }
