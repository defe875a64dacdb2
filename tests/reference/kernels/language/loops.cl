/* cldelta
global = [1]
[args]
out = { count = 4 }
[expect]
out = [25, 1, 3, 12]
*/
kernel void k(global int *out) {
  int sum = 0, i = 0;
  for (int j = 0;; j++) {
    if (j == 10) break;
    if (j % 2 == 0) continue;
    sum += j;
  }
  out[0] = sum;
  do i++; while (0);
  out[1] = i;
  while (i < 3) i++;
  out[2] = i;
  for (int a = 0, b = 6; a < b; a++, b--) out[3] += 4;
}
