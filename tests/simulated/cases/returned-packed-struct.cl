// simulated: SIGSEGV in the build
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
struct __attribute__((packed)) S { char c; int i; };
struct S make(void) { return (struct S){1, 2}; }
kernel void k(global int *out) {
  out[0] = make().i;
}
