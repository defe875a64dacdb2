/* cldelta
version = 1
global = [1]

[args]
in = { count = 1 }
a = 8388608

[expect]
in = [0]
*/
// The bug: A load in a branch that no work-item takes is made, and faults.
kernel void k(global int *in, int a) {
  if (*in)
    *in = in[a];
}
