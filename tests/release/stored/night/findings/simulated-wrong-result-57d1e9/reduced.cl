/* cldelta
version = 1
global = [1]

[args]
a = 1
out = { count = 1 }

[expect]
out = [1]
*/
struct S {
  int m;
};

kernel void k(struct S a, global int *out) {
  int x[1] = {0};
  *out = a.m;
  while (0)
    *out = x[*out];
}
