/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: Indexing a compound literal of `long` faults, with error -9999.
kernel void k(global int *out) {
  *out = (long[3]){0, 0, 0}[*out];
}
