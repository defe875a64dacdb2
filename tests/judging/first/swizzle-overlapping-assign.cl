// Vector Components: the right side is read before a swizzle is assigned, also when nested or compound.
// right: valid
/* cldelta
global = [1]
[args]
v = [1, 2, 3, 4, 5, 6, 7, 8]
[expect]
v = [2, 1, 3, 4, 13, 6, 13, 8]
*/
kernel void k(global int8 *v) { int8 t = *v; t.s01 = t.s10; t.hi.even += t.s75; *v = t; }
