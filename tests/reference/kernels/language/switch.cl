/* cldelta
global = [1]
[args]
out = { count = 6 }
[expect]
out = [11, 10, 7, 100, 5, 0]
*/
int pick(char c) {
  int r = 0;
  switch (c) {
    case -1: r += 1;
    case 0: r += 10; break;
    default: return 100;
    case 1: { int a[1] = {7}; r = a[0]; }
  }
  return r;
}
kernel void k(global int *out) {
  for (int i = 0; i < 4; i++) out[i] = pick(i - 1);
  int n = 5, rounds = 2;
  switch (n % 4) {
    case 0: do { out[4]++;
    case 3: out[4]++;
    case 2: out[4]++;
    case 1: out[4]++;
            } while (--rounds);
  }
  switch (n) { case 1: out[5] = 1; }
}
