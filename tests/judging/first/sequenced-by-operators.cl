// C99 Annex C: comma, &&, ?: and a call each have a sequence point.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 4 }
i = 1
[expect]
out = [2, 1, 4, 10]
*/
int twice(int x) { return 2 * x; }
kernel void k(global int *out, int i) { out[0] = (i++, i); out[1] = i++ && i == 3; out[2] = i++ ? i : 0; i = twice(++i); out[3] = i; }
