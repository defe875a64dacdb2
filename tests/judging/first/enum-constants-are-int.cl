// C99 6.4.4.3: enumerators are ints, count on from negative values, and an enum object can hold any of them.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [-1, 1, 2147483647]
*/
enum E { A = -2, B, C, D = 0x7fffffff, };
kernel void k(global int *out) { enum E e = D; out[0] = B; out[1] = C - 1 < 0; out[2] = e; }
