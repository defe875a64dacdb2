/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: = ~~~~~~~~~out
// drops: + 11
// keeps: void k(
kernel void k(global int *out) { out[0] = ~~~~~~~~~~~~~~~~~out[1] + 11; }
