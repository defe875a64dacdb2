/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
typedef struct { int a; struct { int b; }; } pair;
kernel void k(global pair *out) { out->b = 1; }
