// C99 6.7.3.1: an object written through one restrict pointer is read through another, both inside built-ins.
// right: invalid restrict
/* cldelta
global = [1]
local = [1]
[args]
a = [1, 2, 3, 4]
b = { alias = "a" }
*/
kernel void k(global int *restrict a, global const int *restrict b) { vstore4(vload4(0, b).wzyx, 0, a); }
