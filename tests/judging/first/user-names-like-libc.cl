// Restrictions: the C library is absent, so strlen and isdigit are ordinary static functions with other meanings.
// right: valid
/* cldelta
global = [1]
[args]
out = { count = 2 }
n = 5
[expect]
out = [6, 10]
*/
static int strlen(int x) { return x + 1; }
static int isdigit(int x) { return 2 * x; }
kernel void k(global int *out, int n) { out[0] = strlen(n); out[1] = isdigit(n); }
