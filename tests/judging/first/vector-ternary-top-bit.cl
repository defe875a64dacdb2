// Ternary Selection Operator: a vector condition tests each lane's top bit, with scalar arms widened.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 1 }
c = [1, -1, 0, -2147483648]
[expect]
out = [20, 10, 20, 10]
*/
kernel void k(global int4 *out, int4 c) { out[0] = c ? 10 : 20; }
