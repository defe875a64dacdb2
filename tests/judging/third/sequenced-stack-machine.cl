// C99 6.5: each expression modifies the stack pointer once, and a call's body is sequenced after its arguments.
// right: valid
/* cldelta
global = [1]
local = [1]
[args]
out = { count = 2 }
[expect]
out = [12, 1]
*/
int pop(int *s, int *n) { return s[--*n]; }
kernel void k(global int *out) { int s[4], n = 0; s[n++] = 3; s[n++] = 4; int t = s[--n]; s[n - 1] *= t; n = (n++, n); s[n - 1] = 0; out[0] = pop(s, &n) ? -1 : pop(s, &n); out[1] = n++ == 0 && n == 1; }
