/* cldelta
global = [2]
local = [2]
[args]
out = { count = 8 }
n = 3
*/
int never_called(int n) {
  while (n) n--;
  return n;
}

kernel void k(global int *out, int n) {
  int sum = 0;
  const int five = 5;
  for (int i = 0; i < 8; i++) sum++;
  for (int i = 8; i >= 0; --i) sum++;
  for (uint i = 0; five * 2 > i && n; i += 3) sum++;
  for (int i = 0; i < (n & 7); i = i + 1) sum++;
  for (int i = 0; i != 12; i += 4) sum++;
  for (uint i = 1; i < 100; i <<= 1) sum++;
  for (uint i = get_local_size(0) / 2; i > 0; i >>= 1) sum++;
  for (int i = get_local_id(0); i < 64; i += get_local_size(0)) sum++;
  for (int i = 0;; i++) {
    if (i >= 4) break;
  }
  uint left = 4;
  while (left--) sum++;
  int j = 0;
  do sum++;
  while (++j < 3);
  j = 0;
  while (j < 3) j++;
  do sum++;
  while (0);
  int jumps = 0;
again:
  if (++jumps < 3) goto again;
  if (n) goto end;
  sum++;
end:
  out[get_global_id(0)] = sum;
}
