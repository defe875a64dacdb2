/* cldelta
version = 1
global = [1]

[args]
a = -1
out = { count = 1 }

[expect]
out = [0]
*/
// The bug: A loop runs a round after its `break`.
kernel void k(int a, global int *out) {
  for (int i = 0; i < 2; i++) {
    *out = out[i];
    if (a < i)
      break;
  }
}
