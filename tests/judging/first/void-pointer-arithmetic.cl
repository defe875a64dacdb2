// C99 6.5.6: addition needs a pointer to an object type, though Clang accepts void.
// right: invalid ill-formed
/* cldelta
global = [1]
[args]
out = { count = 2 }
*/
kernel void k(global int *out) { global void *p = out; *(global int *)(p + 4) = 1; }
