// Vector Literals: the operands have no order, and both modify i.
// right: invalid unsequenced
/* cldelta
global = [1]
[args]
out = { count = 1 }
i = 0
*/
kernel void k(global int2 *out, int i) { out[0] = (int2)(i++, i++); }
