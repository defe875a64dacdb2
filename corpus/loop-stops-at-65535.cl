/* cldelta
version = 1
global = [1]

[args]
out = { count = 1, values = [65536] }

[expect]
out = [-1]
*/
// The bug: A loop stops after 65,535 rounds.
// Room for doubt: llvmpipe limits loops on purpose. OpenCL has no such limit, and the launch reports success.
kernel void k(global int *out) {
  while ((*out)--) {}
}
