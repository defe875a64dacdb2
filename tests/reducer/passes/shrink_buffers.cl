/* cldelta
global = [1]
[args]
out = { count = 100 }
*/
// gives: count = 7
// never: count = 6
kernel void k(global int *out) { out[6] = 1; }
