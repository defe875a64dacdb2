// Alignment of Types: a plain int pointer to a packed member at offset 1 is misaligned.
// right: invalid misaligned
/* cldelta
global = [1]
[args]
s = { count = 1, fill = 1 }
out = { count = 1 }
*/
struct __attribute__((packed)) S { char c; int i; };
int get(global int *p) { return *p; }
kernel void k(global struct S *s, global int *out) { out[0] = get(&s->i); }
