/* cldelta
global = [1]
[args]
out = { count = 3, values = [4, 9, 7] }
*/
// gives: values = [7, 9, 7]
// gives: out[0] += out[0]
// never: out[0] += out[2]
kernel void k(global int *out) { out[2] += out[2]; }
