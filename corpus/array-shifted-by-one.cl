/* cldelta
version = 1
global = [1]

[args]
a = 0
out = { count = 4 }

[expect]
out = [0, 0, 0, 1]
*/
// The bug: A loop that shifts a private array by one loses an element. It shows only on Intel's runtime, and only with this producer.
kernel void k(int a, global int *out) {
  int x[7] = {0, 0, a, a, 1};
  for (int i = 0; i < 6; i++)
    x[i] = x[i + 1];
  x[a] = 0;
  a = 4;
  while (a--)
    out[get_global_id(0) + a] = x[a];
}
