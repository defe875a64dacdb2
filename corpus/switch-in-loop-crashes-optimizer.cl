/* cldelta
version = 1
global = [1]

[args]
out = { count = 1 }
a = 0
b = 0

[expect]
out = [0]
*/
// The bug: The compiler crashes on a `switch` that drives a loop.
kernel void k(global int *out, int a, int b) {
  int x = 2;
  for (int i = 0; i < a; i++)
    switch (x) {
    case 0:
      for (int j = 0; j < i; j++)
        x = j * j;
      *out = x;
      x = 0 <= b;
      break;
    case 1:
      *out = 0;
    case 2:
      if (b)
        continue;
      x = 0;
    }
}
