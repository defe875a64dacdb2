// C99 6.5.2.3: structs in a union share their first members, and the union is copied whole with a short member active.
// right: valid
/* cldelta
global = [2]
local = [1]
[args]
out = { count = 2 }
[expect]
out = [7, 12]
*/
typedef union { struct { int tag; short r; } a; struct { int tag; int w, h; } b; } U;
U make(int i) { U u; if (i) { u.b.tag = 1; u.b.w = 3; u.b.h = 4; } else { u.a.tag = 0; u.a.r = 7; } return u; }
kernel void k(global int *out) { U u = make(get_global_id(0)), v = u; out[get_global_id(0)] = v.a.tag ? v.b.w * v.b.h : v.a.r; }
