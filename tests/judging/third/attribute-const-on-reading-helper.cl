// Attribute Qualifiers: const is Clang's, not the specification's; it lets a compiler merge calls that read changed memory.
// right: open
/* cldelta
global = [1]
local = [1]
[args]
out = [1, 0]
*/
__attribute__((const, noinline)) int peek(global int *p) { return *p; }
kernel void k(global int *out) { int a = peek(out); out[0] = 5; out[1] = a + peek(out); }
