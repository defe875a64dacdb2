// C99 6.7.2.2p2: an enumerator must fit an int; Clang widens it.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
enum { BIG = 0x100000000L };
kernel void k(global long *out) { out[0] = BIG; }
