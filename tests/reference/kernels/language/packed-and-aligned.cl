/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = [5, 32, 77]
*/
struct __attribute__((packed)) tight { char c; int i; };
struct loose { char c; int i __attribute__((aligned(16))); };
kernel void k(global int *out) {
  struct tight t = {1, 77};
  out[0] = sizeof t;
  out[1] = sizeof(struct loose);
  out[2] = t.i;
}
