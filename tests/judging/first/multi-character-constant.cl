// C99 6.4.4.4p10: a constant of several characters has an implementation-defined value.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { out[0] = 'ab'; }
