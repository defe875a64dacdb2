// doubt: extension
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
kernel void k(global int *out) { *out = 0b11; }
