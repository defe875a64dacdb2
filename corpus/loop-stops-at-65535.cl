/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [65536] }

[expect]
out = [-1]
*/
// The bug: a loop stops after 65,535 rounds.
kernel void k(global int *out) {
  while ((*out)--) {}
}
