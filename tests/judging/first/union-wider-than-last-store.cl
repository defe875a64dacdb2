// Reinterpreting Types Using Unions: bytes beyond the member last stored are undefined, though written before.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
n = 1
*/
kernel void k(global uint *out, uchar n) { union { uint u; uchar c; } v; v.u = 0xaabbccddu; v.c = n; out[0] = v.u; }
