// Memory Model: distinct char members and array elements are distinct locations.
// right: valid
/* cldelta
global = [4]
local = [4]
[args]
s = { count = 1 }
[expect]
s = [1, 2, 3, 4]
*/
typedef struct { char a, b, c[2]; } S;
kernel void k(global S *s) {
  switch (get_global_id(0)) { case 0: s->a = 1; break; case 1: s->b = 2; break; default: s->c[get_global_id(0) - 2] = get_global_id(0) + 1; }
}
