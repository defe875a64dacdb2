/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 70000
d = 37
*/
// gives: n = 0
// gives: n = 65536
// gives: d = 1
// never: d = 0
kernel void k(global int *out, int n, int d) { *out = n / d; }
