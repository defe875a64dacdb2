// C99 6.2.6.1p6: a store to a struct leaves its padding unspecified, even if it was set before.
// right: open
/* cldelta
global = [1]
[args]
out = { count = 1 }
s = { bytes = "01 aa aa aa 02 00 00 00" }
*/
typedef struct { char c; int i; } S;
kernel void k(global int *out, global S *s) { S t = {3, 4}; *s = t; out[0] = ((global uchar *)s)[1]; }
