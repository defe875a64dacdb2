// C99 6.3.1.1: ushort operands promote to int, also in a compound assignment, and the product overflows.
// right: invalid signed-overflow
/* cldelta
global = [1]
[args]
a = [65535]
*/
kernel void k(global ushort *a) { a[0] *= a[0]; }
