/* cldelta
version = 1
global = [1]

[args]
in = { count = 1 }
a = 70368744177664

[expect]
in = [0]
*/
// The bug: A load in a branch that no work-item takes is made, and faults.
kernel void k(global int *in, ulong a) {
  if (*in)
    *in = in[a];
}
