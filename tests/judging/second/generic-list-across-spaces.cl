// Generic Address Space: a linked list may run through private, local and program-scope nodes.
// right: valid
/* cldelta
global = [1]
local = [1]
options = "-cl-std=CL3.0"
[args]
out = { count = 2 }
[expect]
out = [123, 1]
*/
typedef struct Node { struct Node *next; int v; } Node;
global Node last;
kernel void k(global int *out) {
  local Node mid; Node first = { &mid, 1 };
  mid.next = &last; mid.v = 2; last.v = 3;
  int s = 0, locals = 0, t = 0;
  for (Node *p = &first; p && t < 8; p = p->next, t++) { s = 10 * s + p->v; locals += to_local(p) != 0; }
  out[0] = s; out[1] = locals;
}
