/* cldelta
global = [2]
local = [2]
[args]
out = { count = 8 }
spent = 3
*/
int halvings(int n) {
  int count = 0;
  while (n > 1) n = hadd(n, 0), count++;  // uncounted
  return count;
}
int twice(int n) { return halvings(halvings(n)); }

kernel void k(global int *out, int spent) {
  const int n = spent;
  int sum = twice(1000);
  for (int i = 0; i < n; i++) sum++;                     // uncounted
  for (int i = 0; i < out[7]; i++) sum++;                // uncounted
  for (int i = n; i < 8; i++) sum++;                     // uncounted
  for (int i = 0; i < 8; i += n) sum++;                  // uncounted
  for (int i = 0; i < 8; i += n & 3) sum++;              // uncounted
  for (int i = n & 7; i != 5; i++) sum++;                // uncounted
  for (int i = 0; i != 9; i += 2) if (n) break;          // uncounted
  for (uchar i = 0; i <= 255; i++) if (n) break;         // uncounted
  for (uint i = 3; i >= 0; i--) if (n) break;            // uncounted
  for (uint i = n & 3; i < 9; i *= 2) sum++;             // uncounted
  for (int i = 0; i < 2000000000; i++) if (n) break;     // uncounted
  for (volatile int i = 0; i < 8; i++) sum++;            // uncounted
  for (int i = 0; i < 8; i++) if (!n) i = 0;             // uncounted
  for (int i = 0; i < 8; i++) { int *p = &i; *p += 1; }  // uncounted
  for (int i = 0; i < 8 || !n; i++) sum++;               // uncounted
  for (int i = 0; i < 10000; i++) {
    for (int j = 0; j < 10000; j++) if (n) break;        // uncounted
    if (n) break;
  }
  int j = 0;
  while (j < 8) { if (!n) continue; j++; }               // uncounted
  for (int i = 0; i < n; i++) barrier(CLK_LOCAL_MEM_FENCE);  // uncounted
  j = 0;
again:
  j++;
  if (j < n) goto again;                                 // uncounted
  out[get_global_id(0)] = sum;
}
