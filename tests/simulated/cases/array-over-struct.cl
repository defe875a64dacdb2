// simulated: other results
/* cldelta
global = [1]

[args]
out = { count = 2 }
pair = [7, 9]
*/
typedef struct { int v[2]; } Pair;
kernel void k(global int *out, Pair pair) {
  int a[2];
  a[0] = 36;
  a[1] = 64;
  out[0] = pair.v[1];
  for (int i = 0; i < 2; i++) out[1] += a[i];
}
