// Program Scope Variables: constant nodes may point to each other in their initializers.
// right: valid
/* cldelta
global = [3]
local = [1]
[args]
out = { count = 3 }
in = [1, 5, 9]
[expect]
out = [1, 5, 0]
*/
typedef struct N { int key; constant struct N *kid[2]; } N;
constant N lo = {1, {0, 0}}, hi = {8, {0, 0}};
constant N root = {5, {&lo, &hi}};
kernel void k(global int *out, global const int *in) { constant N *n = &root; int x = in[get_global_id(0)]; while (n && n->key != x) n = n->kid[x > n->key]; out[get_global_id(0)] = n ? n->key : 0; }
