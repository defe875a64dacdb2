/* cldelta
version = 1
global = [14]
local = [2]

[args]
a = 2
out = { count = 14 }

[expect]
out = { fill = 1 }
*/
// The bug: A kernel with no barrier writes past its buffer.
kernel void k(int a, global int *out) {
  int x[2];
  for (int i = 0; i < a; i++)
    x[i] = i;
  if (*x)
    x[1] = 0;
  out[get_global_id(0)] = x[1];
}
