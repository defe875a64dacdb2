// C99 6.7.2.2p4: an enum's compatible type is implementation-defined, so its size and sign are too.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 2 }
n = 1
*/
enum E { A, B };
kernel void k(global int *out, int n) { enum E e = A; out[0] = e - n < 0; out[1] = sizeof e; }
