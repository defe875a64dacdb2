/* cldelta
global = [1]
options = "-D N=4 -cl-opt-disable"
[args]
out = { count = 4 }
*/
// gives: options = "-cl-opt-disable"
// gives: options = "-D N=4"
// never: "-D -cl-opt-disable"
kernel void k(global int *out) { out[0] = 1; }
