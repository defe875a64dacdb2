/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 70000
far = 1073741824
back = -1073741824
d = 37
*/
// gives: n = 0
// gives: n = 65536
// gives: d = 1
// gives: far = 0
// never: d = 0
// never: far = 536870912
// gives: back = -1
// never: back = -536870912
kernel void k(global int *out, int n, int far, int back, int d) { *out = n / d; }
