/* cldelta
global = [1]
[args]
out = { count = 4 }
*/
// gives: 100 / 5
// gives: += 20
// never: 100 / 0
kernel void k(global int *out) {
  for (int i = 3; i < 5; i++) out[1] += 100 / (i + 2);
}
