/* cldelta
options = "-cl-std=CL2.0"
global = [1]
[args]
out = { count = 4 }
[expect]
out = { values = [7, 2, 9, 1] }
*/
typedef struct { int a[2]; } pair;
struct node { const struct node *next; pair value; };
pair make(int x) { return (pair){{x, 2}}; }
kernel void k(global int *out) {
  const struct node ring = {&ring, {{7, 8}}};
  const void *inner = &ring.next->value;
  out[0] = ((const pair *)inner)->a[0];
  out[1] = make(1).a[1];
  int *kept = (int[]){9};
  for (int i = 0; i < 2; i++) out[2] = *kept + make(0).a[0];
  int4 loose __attribute__((aligned(4))) = (int4)(1);
  out[3] = ((int *)&loose)[3];
}
