// simulated: same results
/* cldelta
global = [1]

[args]
out = { count = 2 }
pair = [7, 9]
*/
typedef struct { int v[2]; } Pair;
kernel void k(global int *out, Pair pair) {
  int a[2] = {36, 64};
  out[0] = pair.v[1];
  out[1] = a[0] + a[1];
}
