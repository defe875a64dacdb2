/* cldelta
version = 1
global = [1]

[args]
out = { count = 4, values = [1, 0, 0, 0] }
a = 0

[expect]
out = [1, 0, 0, 1]
*/
// The bug: An increment through a pointer that walks a private array is lost.
kernel void k(global int *restrict out, int a) {
  a = 0;
  int x[2] = {0};
  for (int *i = x; *out; i++) {
    if (++a > 2)
      break;
    ++*i;
  }
  for (int j = 0; j < 2; j++)
    out[a] = x[j];
}
