// Address Space Qualifier Functions: each to_ function gives the pointer for its own space; the local and global objects are told apart.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL2.0"
[args]
out = { count = 3 }
[expect]
out = [1, 2, 7]
*/
int which(int *p) { return (to_global(p) != NULL) + 2 * (to_local(p) != NULL); }
kernel void k(global int *out) { local int l; int p = 7; int *g = &p; out[0] = which(out); out[1] = which(&l); out[2] = *to_private(g); }
