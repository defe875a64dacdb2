/* cldelta
version = 1
global = [1]

[args]
out = { count = 35 }

[expect]
out = [
  1, 1, 65536, 65536, 65536, 16, 16, 16, 4, 4, 4, 2, 2, 2, 1, 1, 1, 65536, 65536, 65536, 16, 16,
  16, 4, 4, 4, 2, 2, 2, 1, 1, 1, 0, 0, 0
]
*/
// The bug: A loop that reads what it stored three rounds before goes wrong in the vectorizer. It needs AVX-512.
kernel void k(global int *out) {
  int x = 32;
  while (x--)
    out[x] = (1 << out[x + 3]) | (1 >> -x);
}
