// doubt: in a vector's lane
/* cldelta
global = [1]
[args]
v = [1, 2147483647]
*/
kernel void k(global int2 *v) { *v += 1; }
