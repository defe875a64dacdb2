/* cldelta
version = 1
global = [1]

[args]
in = { count = 1, values = [-1, 0] }
out = { count = 4 }

[expect]
in = [-1, 0]
out = { fill = 0 }
*/
// The bug: A loop that starts from a masked lane of a vector crashes.
kernel void k(global int2 *in, global int *out) {
  for (int i = (*in).x & 3; i < 4; i++)
    out[i] = 0;
}
